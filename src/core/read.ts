import { hrefOf, type Link } from './link.js'
import { scan } from './scan.js'

/**
 * Parameters by key. The object inherits nothing, so `__proto__` and `constructor` are ordinary keys.
 *
 * @example
 * const params: Params = { q: 'owl' }
 */
export type Params = Record<string, string>

// V8 makes a string canonical before using it as a property name. Handing it the copy that it has already
// seen skips that look-up. Only key names are kept here, never values or results.
const knownKeys: string[] = []

function keepFirst(params: Params, key: string, value: string): void {
  const slot = (''.charCodeAt.call(key, 0) * ''.charCodeAt.call(key, key.length - 1)) % 255
  if (knownKeys[slot] !== key) knownKeys[slot] = key
  params[knownKeys[slot] as string] ??= value
}

// Instances inherit nothing, yet keep V8's fast object layout, which `Object.create(null)` gives up.
function Bare(): void {}
Bare.prototype = Object.create(null)

/**
 * The link's parameters as an object. A repeated key keeps its first value.
 *
 * @example
 * parse('https://example.com/page#prefix?x=1&y=2/extra') // { x: '1', y: '2/extra' }
 */
export const parse = (link: Link): Params =>
  scan(hrefOf(link), new (Bare as unknown as new () => Params)(), keepFirst)

/**
 * Every parameter in order, repeats included.
 *
 * @example
 * entries('#?t=x&t=y') // [['t', 'x'], ['t', 'y']]
 */
export const entries = (link: Link): [string, string][] =>
  scan<[string, string][]>(hrefOf(link), [], (pairs, key, value) => void pairs.push([key, value]))

/**
 * The first value of a key, or `null`.
 *
 * @example
 * get('#?q=snowy+owl', 'q') // 'snowy owl'
 */
export const get = (link: Link, key: string): string | null =>
  scan<string[]>(hrefOf(link), [], (values, found, value) => found === key && values.push(value), key)[0] ??
  null

/**
 * Every value of a key, in order.
 *
 * @example
 * getAll('#?t=x&t=y', 't') // ['x', 'y']
 */
export const getAll = (link: Link, key: string): string[] =>
  scan<string[]>(hrefOf(link), [], (values, found, value) => void (found === key && values.push(value)), key)
