import { find } from './characters.js'
import { type ChangesOrPairs, encodePairs, forEachChange, formEncode, protectEnd } from './encode.js'
import { type Link, trimmed } from './link.js'
import { letterBits, questionMarkOf, scan } from './scan.js'

/** The new text of each key that changes, as `encodePairs` spells it. */
type Spellings = Map<string, string>

interface Query {
  text: string
  /** Whether it ends in a pair that was just written, and so is ours to respell. */
  endsInNewPair: boolean
}

function spellingsOf(changes: ChangesOrPairs): Spellings {
  const spellings: Spellings = new Map()
  forEachChange(changes, (key, value) =>
    spellings.set(key, (spellings.get(key) ?? '') + encodePairs(key, value)),
  )
  return spellings
}

/** Writes each key where it first stands, drops its repeats, and appends the keys that are new. */
function editedQuery(link: string, questionMark: number, unwritten: Spellings): Query {
  let letters = 0
  for (const key of unwritten.keys()) letters |= letterBits(key)

  // Each pair is copied or written together with the `?` or `&` before it.
  let text = ''
  let copied = questionMark
  let writtenUpTo = -1
  const replacePair = (key: string, _value: string, start: number, end: number): void => {
    const pairs = unwritten.get(key)
    if (pairs === undefined) return
    text += link.slice(copied, start - 1) + pairs
    copied = end
    if (pairs) writtenUpTo = text.length
    unwritten.set(key, '')
  }
  scan(link, replacePair, letters)
  text += link.slice(copied)

  let appended = ''
  for (const pairs of unwritten.values()) appended += pairs
  if (appended) text = text.replace(/^\?$|&$/, '') + appended
  return { text: text.slice(1), endsInNewPair: appended !== '' || writtenUpTo === text.length }
}

/** The query with its `?`, ended so that its last value stays whole. Empty if it has no pairs. */
function closed({ text, endsInNewPair }: Query, directive: string): string {
  if (!/[^&]/.test(text)) return ''
  // A closing `&` keeps the last value from running into a directive, or from losing a trailing space.
  if (directive || trimmed(text) !== text) return `?${text.replace(/&?$/, '&')}`
  return `?${endsInNewPair ? protectEnd(text) : text}`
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
  const questionMark = questionMarkOf(visible)
  const prefix =
    options?.prefix == null ? visible.slice(hash + 1, questionMark) : escapedPrefix(options.prefix)
  const query = editedQuery(visible, questionMark, spellingsOf(changes))
  const fragment = prefix + closed(query, directive) + directive
  return whole.slice(0, hash) + (fragment && `#${fragment}`)
}
