// The functions of the language and of Node with which configurations put their lists and paths together.
import { posix } from 'node:path'
import { Setting } from './setting.js'

/** What a function of the configuration gives for these arguments. */
export type Apply = (callee: Setting, args: Setting[]) => Setting | undefined

/** A longer text or list is unknown. */
export const MAX_LENGTH = 100_000

const isList = ({ parts }: Setting): boolean => parts.items !== undefined

/** The items of lists, one after another. Any other value is an item itself. */
function joined(values: Setting[], isOpen = false): Setting {
  if (values.reduce((sum, { items }) => sum + items.length, 0) > MAX_LENGTH) return Setting.unknown
  return new Setting({
    items: values.flatMap((value) => (isList(value) ? value.items : [value])),
    isOpen: isOpen || values.some((value) => value.isOpen),
  })
}

/** What a method of a list gives. Nothing if it is not one that is known. */
export function methodOf(list: Setting, name: string, args: Setting[], apply: Apply): Setting | undefined {
  const [first = Setting.absent] = args
  if (!isList(list)) return undefined
  if (name === 'concat') return joined([list, ...args])
  if (name !== 'map' && name !== 'flatMap') return undefined
  const items = list.items.map((item, at) => apply(first, [item, Setting.of(at)]) ?? Setting.unknown)
  return name === 'map' ? new Setting({ items, isOpen: list.isOpen }) : joined(items, list.isOpen)
}

/** What a function of `Object` gives. */
export function ofObject(name: string, args: Setting[]): Setting | undefined {
  const [{ entries, isTable, isOpen } = Setting.absent] = args
  if (!isTable) return undefined
  const listed = (item: (key: Setting, value: Setting) => Setting) =>
    new Setting({ items: entries.map(([key, value]) => item(Setting.of(key), value)), isOpen })
  if (name === 'keys') return listed((key) => key)
  if (name === 'values') return listed((_, value) => value)
  if (name === 'entries') return listed((key, value) => new Setting({ items: [key, value] }))
  if (name !== 'assign') return undefined
  const fields = new Map(args.flatMap((table) => table.entries))
  return new Setting({ fields, isOpen: args.some((table) => table.isOpen) })
}

/** A path from the project's folder, which is the working folder of a build. It starts with a dot, as an import does. */
export const pathOf = (...steps: string[]): Setting => Setting.of(`./${posix.join('.', ...steps)}`)

/** What a function of `node:path` or `node:url` gives. */
export function ofPaths(name: string, args: Setting[]): Setting | undefined {
  const steps = args.flatMap(({ text }) => text ?? [])
  if (steps.length < args.length || steps[0]?.startsWith('/')) return undefined
  if (name === 'dirname') return pathOf(posix.dirname(steps[0] ?? ''))
  if (name === 'join' && !steps[0]?.startsWith('.')) return Setting.of(posix.join(...steps))
  return ['join', 'resolve', 'fileURLToPath'].includes(name) ? pathOf(...steps) : undefined
}
