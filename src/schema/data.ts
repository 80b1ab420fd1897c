import { isObject } from '../base/object.js'

type Container = Record<string, unknown>

/** An array or a plain object, from any realm. */
const isContainer = (value: unknown): value is Container =>
  Array.isArray(value) || (isObject(value) && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value))

const ownValue = (container: Container, key: string): unknown =>
  Object.hasOwn(container, key) ? container[key] : undefined

/** Deep equality of arrays, plain objects and dates. The order of keys does not count. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a instanceof Date && b instanceof Date) return +a === +b
  if (!isContainer(a) || !isContainer(b)) return a === b
  return (
    (Array.isArray(a) && a.length) === (Array.isArray(b) && b.length) &&
    Object.keys({ ...a, ...b }).every((key) => sameData(ownValue(a, key), ownValue(b, key)))
  )
}

/** A deep copy of arrays, plain objects and dates. Instances of other classes stay as they are. */
export function copyOf(value: unknown): unknown {
  if (value instanceof Date) return new Date(value)
  if (Array.isArray(value)) return value.map(copyOf)
  if (!isContainer(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copyOf(member)]))
}
