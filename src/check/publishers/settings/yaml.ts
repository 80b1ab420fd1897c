import { type Document, isAlias, isMap, isScalar, isSeq, parseDocument } from 'yaml'
import { Setting } from './setting.js'

const STANDARD_TAG = /^tag:yaml\.org,2002:(?!python\/)/

/** A value with a foreign tag, such as `!ENV` or `!!python/name:`, is unknown. So is all of a broken file. */
export function readYaml(text: string, file: string): Setting {
  // The generators read YAML 1.1, where `no` is false and `<<` merges.
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false, logLevel: 'silent' })
  return document.errors.length > 0 ? Setting.unknown : settingsOf(document, file)
}

function settingsOf(document: Document, file: string): Setting {
  // Aliases share their value, so a file of nested aliases stays small.
  const done = new Map<unknown, Setting>()

  function settingOf(written: unknown): Setting {
    const node = isAlias(written) ? written.resolve(document) : written
    if (!done.has(node)) done.set(node, Setting.unknown).set(node, convert(node))
    return done.get(node) as Setting
  }

  function convert(node: unknown): Setting {
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return Setting.absent
    const plain = untagged(node)
    if (!node.tag || STANDARD_TAG.test(node.tag)) return plain
    return new Setting({ isOpen: true, label: node.tag, call: { module: '', name: node.tag, args: [plain] } })
  }

  function untagged(node: unknown): Setting {
    if (isSeq(node)) return new Setting({ items: node.items.map(settingOf) })
    if (isScalar(node)) {
      // YAML 1.1 takes `.` for a number, `1.10` would lose a digit, and a date its zone.
      if (typeof node.value === 'number' || node.value instanceof Date)
        return Setting.of(node.source ?? node.value)
      if (typeof node.value !== 'string') return Setting.of(node.value)
      const offset = (node.range?.[0] ?? 0) + (node.type === 'PLAIN' ? 0 : 1)
      return new Setting({ scalar: node.value, origin: { file, offset } })
    }
    const fields = new Map<string, Setting>()
    for (const { key, value } of isMap(node) ? node.items : []) {
      // The source keeps `no`, the code of Norwegian, from becoming `false`.
      const name = isScalar(key) ? (key.source ?? String(key.value)) : ''
      const setting = settingOf(value)
      if (name !== '<<') fields.set(name, setting)
      else
        for (const [inherited, field] of [setting, ...setting.items].flatMap(({ entries }) => entries))
          if (!fields.has(inherited)) fields.set(inherited, field)
    }
    return new Setting({ fields })
  }

  return settingOf(document.contents)
}
