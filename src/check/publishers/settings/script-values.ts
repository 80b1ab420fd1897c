// The values of a program that is not run, of which parts may be unknown.
import { posix } from 'node:path'
import type * as Ast from 'acorn'
import { pathOf } from './script-builtins.js'
import { declares, keyOf } from './script-syntax.js'
import { Setting } from './setting.js'

export function truthOf(value: Setting): boolean | undefined {
  if (value.isUnknown) return undefined
  return value.isTable || value.parts.items !== undefined || Boolean(value.parts.scalar)
}

/** One of two values. Of two lists or tables, what either holds may be there. */
export function either(first: Setting, second: Setting): Setting {
  // A name with its options is one value, and no list.
  const isPair = ({ items }: Setting) => items.length === 2 && items[1]?.isTable && !items[0]?.isTable
  if ((first.parts.items || second.parts.items) && !isPair(first) && !isPair(second))
    return new Setting({ items: [...first.items, ...second.items], isOpen: first.isOpen || second.isOpen })
  return new Setting({ isOpen: true, call: { module: '', name: '?', args: [first, second] } })
}

export function lazily(compute: () => Setting): () => Setting {
  let value: Setting | undefined
  return () => {
    // A value that is defined by itself meets this unknown.
    if (!value) {
      value = Setting.unknown
      value = compute()
    }
    return value
  }
}

/** A value of which the part at a path is not known any more. */
export function changed(value: Setting, [key, ...rest]: string[]): Setting {
  if (key === undefined || !(value.isTable || value.parts.items)) return Setting.unknown
  if (key === '' || !value.isTable) return new Setting({ ...value.parts, isOpen: true })
  const fields = new Map(value.parts.fields).set(key, changed(value.get(key), rest))
  return new Setting({ ...value.parts, fields })
}

/** A member of a package keeps the package's name. */
export function member(value: Setting, key: string): Setting {
  if (value.isUnknown && value.parts.label) return value
  if (value.isTable) return value.get(key)
  return (!value.isOpen && /^\d+$/.test(key) && value.items[Number(key)]) || Setting.unknown
}

/** What a module knows of where it lies: `__dirname`, and `import.meta.url` as `__url`. */
export function placeOf(name: string, file: string): Setting {
  if (name === '__dirname') return pathOf(posix.dirname(file))
  return name === '__filename' || name === '__url' ? pathOf(file) : Setting.unknown
}

export function listOf({ elements }: Ast.ArrayExpression, of: (node: Ast.AnyNode) => Setting): Setting {
  let isOpen = false
  const items = elements.flatMap((element) => {
    if (element?.type !== 'SpreadElement') return element ? [of(element)] : []
    const spread = of(element.argument)
    isOpen ||= spread.isOpen
    return spread.items
  })
  return new Setting({ items, isOpen })
}

export function tableOf({ properties }: Ast.ObjectExpression, of: (node: Ast.AnyNode) => Setting): Setting {
  const fields = new Map<string, Setting>()
  let isOpen = false
  for (const property of properties) {
    if (property.type === 'SpreadElement') {
      const spread = of(property.argument)
      // Under a condition, only the keys that its branches name are in doubt.
      const branches = spread.call?.name === '?' ? spread.call.args.filter(({ isTable }) => isTable) : []
      for (const [key] of branches.flatMap(({ entries }) => entries)) fields.set(key, Setting.unknown)
      for (const [key, value] of spread.entries) fields.set(key, value)
      isOpen ||= branches.length > 0 ? branches.some((branch) => branch.isOpen) : spread.isOpen
      continue
    }
    const key = property.computed ? of(property.key).text : keyOf(property.key)
    if (key === undefined) isOpen = true
    else fields.set(key, of(property.value))
  }
  return new Setting({ fields, isOpen })
}

/** What a name in a pattern, such as `{ id, path = 'docs' }`, gets of a value. */
export function boundIn(
  pattern: Ast.Pattern,
  name: string,
  value: Setting,
  of: (node: Ast.AnyNode) => Setting,
): Setting {
  if (pattern.type === 'Identifier') return value
  if (pattern.type === 'AssignmentPattern')
    return boundIn(pattern.left, name, value.isSet ? value : of(pattern.right), of)
  const parts: [string, Ast.Pattern | null][] =
    pattern.type === 'ArrayPattern'
      ? Object.entries(pattern.elements)
      : pattern.type === 'ObjectPattern'
        ? pattern.properties.flatMap((part) =>
            part.type === 'Property' ? [[keyOf(part.key), part.value]] : [],
          )
        : []
  const [key, inner] = parts.find(([, part]) => part && declares(part, name)) ?? []
  return key && inner ? boundIn(inner, name, member(value, key), of) : Setting.unknown
}
