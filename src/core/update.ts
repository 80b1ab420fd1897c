import { find } from './characters.js'
import { type ChangesOrPairs, encodePairs, forEachChange, formEncode, protectEnd } from './encode.js'
import { type Link, trimmed } from './link.js'
import { letterBits, questionMarkOf, scan } from './scan.js'

/** The query with its `?`, ended so that its last value stays whole. Empty if it has no pairs. */
function closed(query: string, directive: string, endsInNewPair: boolean): string {
  if (!/[^&]/.test(query)) return ''
  // A closing `&` keeps the last value from running into a directive, or from losing a trailing space.
  if (directive || trimmed(query) !== query) return `?${query.replace(/&?$/, '&')}`
  return `?${endsInNewPair ? protectEnd(query) : query}`
}

/** Writes each key where it first stands, drops its repeats, and appends the keys that are new. */
function editedQuery(link: string, changes: ChangesOrPairs, directive: string): string {
  const unwritten = new Map<string, string>()
  let letters = 0
  forEachChange(changes, (key, value) => {
    unwritten.set(key, (unwritten.get(key) ?? '') + encodePairs(key, value))
    letters |= letterBits(key)
  })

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
  const newPrefix = options?.prefix?.toString().replace(/\?|:~(?=:|$)/g, formEncode)
  const prefix = newPrefix ?? visible.slice(hash + 1, questionMarkOf(visible))
  const fragment = prefix + editedQuery(visible, changes, directive) + directive
  return whole.slice(0, hash) + (fragment && `#${fragment}`)
}
