import { HpurlError } from '../base/error.js'
import { isObject, objectOf } from '../base/object.js'
import { codeAt } from './characters.js'

type Scalar = string | number | boolean | bigint | null | undefined

/**
 * Values to write, by key. An array repeats its key; `null` and `undefined` write nothing.
 *
 * @example
 * const changes: Changes = { page: 2, tag: ['a', 'b'], q: null }
 */
export type Changes = Readonly<Record<string, Scalar | readonly Scalar[]>>

/** An object of values, or pairs such as a `URLSearchParams`, a `Map` or what `entries` gives. */
export type ChangesOrPairs = Changes | Iterable<readonly [string, Changes[string]]>

/** As `URLSearchParams` spells it, with `/`, `:` and `,` left readable. `~` is escaped, so `:~:` cannot form. */
export function formEncode(text: string): string {
  // `replace` with a function is slow even when nothing matches.
  if (!/[^\w*.,:/-]/.test(text)) return text
  return text.replace(/[^\w*.,:/-]+/g, (run) => new URLSearchParams({ '': run }).toString().slice(1))
}

/** `&key=value`, repeated for an array; empty when there is nothing to write. */
export function encodePairs(key: string, value: Changes[string]): string {
  if (Array.isArray(value)) return value.map((item) => encodePairs(key, item)).join('')
  if (isObject(value)) throw new HpurlError('INVALID_VALUE', `${key} is an object`)
  return value == null ? '' : `&${formEncode(key)}=${formEncode(String(value))}`
}

/** Calls `visit` with each key and its value. */
export function forEachChange(
  changes: ChangesOrPairs,
  visit: (key: string, value: Changes[string]) => void,
): void {
  objectOf(changes)
  if (Symbol.iterator in changes) for (const pair of changes) visit(String(objectOf(pair)[0]), pair[1])
  else for (const key of Object.keys(changes)) visit(key, changes[key])
}

/** Mail and chat clients take punctuation at the end of a link for part of the sentence. */
export const protectEnd = (text: string): string =>
  text.replace(/[_*.,:-]$/, (last) => `%${codeAt(last, 0).toString(16).toUpperCase()}`)

/**
 * Spells parameters as a query, without the `?`. Takes an object, or pairs as `entries` gives them.
 *
 * @example
 * stringify({ a: 1, t: ['x', 'y'] }) // 'a=1&t=x&t=y'
 */
export function stringify(values: ChangesOrPairs): string {
  let query = ''
  forEachChange(values, (key, value) => {
    query += encodePairs(key, value)
  })
  return protectEnd(query.slice(1))
}
