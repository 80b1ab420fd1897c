import { codeAt } from './characters.js'
import { type Link, trimmed } from './link.js'
import { letterBits, scan } from './scan.js'

/**
 * Parameters by key. The object inherits nothing, so `__proto__` and `constructor` are ordinary keys.
 *
 * @example
 * const params: Params = { q: 'owl' }
 */
export type Params = Record<string, string>

// Its heirs inherit nothing, yet keep V8's fast object layout, which `Object.create(null)` gives up.
const NOTHING: object = /* @__PURE__ */ Object.create(null)

/** Short key names that `parse` has met, by slot. It keeps no values and no results. */
const knownKeys = /* @__PURE__ */ Array.from({ length: 1024 }, () => '')

/** Any cheap hash will do: keys that share a slot only take turns in it. */
const slotOf = (key: string): number =>
  (codeAt(key, 0) * 37 + codeAt(key, key.length - 1) * 5 + key.length * 67) & 1023

/** V8 looks a new string up before using it as a property name. The copy that it has seen skips that. */
function knownCopyOf(key: string, slot: number): string {
  const LONGEST_KEPT = 32
  if (key.length > LONGEST_KEPT) return key
  if (knownKeys[slot] !== key) knownKeys[slot] = key
  return knownKeys[slot] as string
}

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
    const slot = slotOf(key)
    const name = knownCopyOf(key, slot)
    // A key in a fresh slot is no repeat, which spares the look-up of a missing property.
    if (usedSlots & (1 << slot)) params[name] ??= value
    else params[name] = value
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
  return scan(trimmed(link), (found) => found === key, letterBits(String(key)))
}

/**
 * Every value of a key, in order.
 *
 * @example
 * getAll('#?t=x&t=y', 't') // ['x', 'y']
 */
export function getAll(link: Link, key: string): string[] {
  const values: string[] = []
  const keep = (found: string, value: string): void => {
    if (found === key) values.push(value)
  }
  scan(trimmed(link), keep, letterBits(String(key)))
  return values
}
