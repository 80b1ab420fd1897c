import { HpurlError } from '../base/error.js'

type Scalar = string | number | boolean | bigint | null | undefined

/**
 * Values to write, by key. An array repeats its key; `null` and `undefined` write nothing.
 *
 * @example
 * const changes: Changes = { page: 2, tag: ['a', 'b'], q: null }
 */
export type Changes = Readonly<Record<string, Scalar | readonly Scalar[]>>

/** As `URLSearchParams` spells it, with `/`, `:` and `,` left readable. `~` is escaped, so `:~:` cannot form. */
export function formEncode(text: string): string {
  // Here and below, `test` comes first because `replace` with a function is slow even when nothing matches.
  return /[^\w*.,:/-]+/.test(text)
    ? text.replace(/[^\w*.,:/-]+/g, (run) => new URLSearchParams({ '': run }).toString().slice(1))
    : text
}

/** `&key=value`, repeated for an array; empty when there is nothing to write. */
export function encodePairs(key: string, value: Changes[string]): string {
  if (Array.isArray(value)) return value.reduce<string>((all, item) => all + encodePairs(key, item), '')
  if (value === Object(value)) throw new HpurlError('INVALID_VALUE', `${key} is an object`)
  return value == null ? '' : `&${formEncode(key)}=${formEncode(`${value}`)}`
}

/** Mail and chat clients take punctuation at the end of a link for part of the sentence. */
export function protectEnd(text: string): string {
  return /[_*.,:-]$/.test(text)
    ? text.replace(/[_*.,:-]$/, (mark) => `%${''.charCodeAt.call(mark, 0).toString(16).toUpperCase()}`)
    : text
}

/**
 * Spells parameters as a query, without the `?`. Takes an object, or pairs as `entries` gives them.
 *
 * @example
 * stringify({ a: 1, t: ['x', 'y'] }) // 'a=1&t=x&t=y'
 */
export function stringify(values: Changes | Iterable<readonly [string, Changes[string]]>): string {
  if (Object(values) !== values) throw new HpurlError('INVALID_VALUE', 'stringify takes an object or pairs')
  const pairs = Symbol.iterator in values ? [...values] : Object.entries(values)
  const spelled = pairs.map(([key, value]) => encodePairs(key, value))
  return protectEnd(spelled.join('').slice(1))
}
