import { type Link, trimmed } from './link.js'
import { initialBit, scan } from './scan.js'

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

// Its heirs inherit nothing, yet keep V8's fast object layout, which `Object.create(null)` gives up.
const NOTHING: object = /* @__PURE__ */ Object.create(null)

/**
 * The link's parameters as an object. A repeated key keeps its first value.
 *
 * @example
 * parse('https://example.com/page#prefix?x=1&y=2/extra') // { x: '1', y: '2/extra' }
 */
export function parse(link: Link): Params {
  const params: Params = Object.create(NOTHING)
  let usedSlots = 0
  scan(trimmed(link), (key, value) => {
    const slot = (''.charCodeAt.call(key, 0) * ''.charCodeAt.call(key, key.length - 1)) % 255
    if (knownKeys[slot] !== key) knownKeys[slot] = key
    // A key in a fresh slot is no repeat, which spares the look-up of a missing property.
    if (usedSlots & (1 << slot)) params[knownKeys[slot] as string] ??= value
    else params[knownKeys[slot] as string] = value
    usedSlots |= 1 << slot
  })
  return params
}

/**
 * Every parameter in order, repeats included.
 *
 * @example
 * entries('#?t=x&t=y') // [['t', 'x'], ['t', 'y']]
 */
export function entries(link: Link): [string, string][] {
  const pairs: [string, string][] = []
  scan(trimmed(link), (key, value) => void pairs.push([key, value]))
  return pairs
}

/**
 * The first value of a key, or `null`.
 *
 * @example
 * get('#?q=snowy+owl', 'q') // 'snowy owl'
 */
export function get(link: Link, key: string): string | null {
  let first: string | null = null
  scan(
    trimmed(link),
    (found, value) => {
      if (found === key) first ??= value
      return first
    },
    initialBit(`${key}`),
  )
  return first
}

/**
 * Every value of a key, in order.
 *
 * @example
 * getAll('#?t=x&t=y', 't') // ['x', 'y']
 */
export function getAll(link: Link, key: string): string[] {
  const values: string[] = []
  scan(trimmed(link), (found, value) => void (found === key && values.push(value)), initialBit(`${key}`))
  return values
}
