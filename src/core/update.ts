import { find } from './characters.js'
import { type ChangesOrPairs, encodePairs, forEachChange, formEncode, protectEnd } from './encode.js'
import { type Link, trimmed } from './link.js'
import { letterBits, questionMarkOf, scan } from './scan.js'

/** The new text of each key that changes, as `encodePairs` spells it. */
type Spellings = Map<string, string>

function spellingsOf(changes: ChangesOrPairs): Spellings {
  const spellings: Spellings = new Map()
  forEachChange(changes, (key, value) =>
    spellings.set(key, (spellings.get(key) ?? '') + encodePairs(key, value)),
  )
  return spellings
}

/** The query with its `?`, ended so that its last value stays whole. Empty if it has no pairs. */
function closed(query: string, directive: string, endsInNewPair: boolean): string {
  if (!/[^&]/.test(query)) return ''
  // A closing `&` keeps the last value from running into a directive, or from losing a trailing space.
  if (directive || trimmed(query) !== query) return `?${query.replace(/&?$/, '&')}`
  return `?${endsInNewPair ? protectEnd(query) : query}`
}

/** Writes each key where it first stands, drops its repeats, and appends the keys that are new. */
function editedQuery(link: string, unwritten: Spellings, directive: string): string {
  let letters = 0
  for (const key of unwritten.keys()) letters |= letterBits(key)

  // Each pair is copied or written together with the `?` or `&` before it.
  let query = ''
  let copied = questionMarkOf(link)
  let writtenUpTo = 0
  const replacePair = (key: string, _value: string, start: number, end: number): void => {
    const pairs = unwritten.get(key)
    if (pairs === undefined) return
    query += link.slice(copied, start - 1) + pairs
    copied = end
    if (pairs) writtenUpTo = query.length
    unwritten.set(key, '')
  }
  scan(link, replacePair, letters)
  query += link.slice(copied)

  let appended = ''
  for (const pairs of unwritten.values()) appended += pairs
  if (appended) query = query.replace(/^\?$|&$/, '') + appended
  return closed(query.slice(1), directive, appended !== '' || writtenUpTo === query.length)
}

const escapedPrefix = (prefix: string): string => String(prefix).replace(/\?|:~(?=:|$)/g, formEncode)

/**
 * A new link with the named keys changed in place and new ones appended. Every other byte stays.
 * `null` and `undefined` remove a key. Takes an object, or pairs such as a `URLSearchParams`.
 *
 * @example
 * update('/shop#?q=owl&page=1', { page: 2, q: null }, { prefix: 'top' }) // '/shop#top?page=2'
 */
export function update(link: Link, changes: ChangesOrPairs, options?: { prefix?: string }): string {
  const whole = trimmed(link)
  const hash = find(whole, '#', 0)
  const visible = whole.slice(0, find(whole, ':~:', hash))
  const directive = whole.slice(visible.length)
  const prefix =
    options?.prefix == null ? visible.slice(hash + 1, questionMarkOf(visible)) : escapedPrefix(options.prefix)
  const fragment = prefix + editedQuery(visible, spellingsOf(changes), directive) + directive
  return whole.slice(0, hash) + (fragment && `#${fragment}`)
}
