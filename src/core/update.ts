import { type Changes, encodePairs, formEncode, protectEnd } from './encode.js'
import { find, type Link, trimmed } from './link.js'
import { initialBit, scan } from './scan.js'

/**
 * A new link with the named keys changed in place and new ones appended. Every other byte stays.
 * `null` and `undefined` remove a key.
 *
 * @example
 * update('/shop#?q=owl&page=1', { page: 2, q: null }, { prefix: 'top' }) // '/shop#top?page=2'
 */
export function update(link: Link, changes: Changes, options?: { prefix?: string }): string {
  const whole = trimmed(link)
  const hash = find(whole, '#', 0)
  const text = whole.slice(0, find(whole, ':~:', hash))
  const directive = whole.slice(text.length)
  let copied = find(text, '?', hash)
  let fragment = options?.prefix?.replace(/\?|:~(?=:|$)/g, formEncode) ?? text.slice(hash + 1, copied)

  const unwritten = new Map<string, string>()
  let sought = 0
  let query = ''
  let appended = ''
  let writtenUpTo = 0
  for (const key of Object.keys(changes)) {
    unwritten.set(key, encodePairs(key, changes[key]))
    sought |= initialBit(key)
  }

  // Each pair is copied or written together with the `?` or `&` before it.
  scan(
    text,
    (key, _value, start, end) => {
      const pairs = unwritten.get(key)
      if (pairs == null) return
      query += text.slice(copied, start - 1) + pairs
      if (pairs) writtenUpTo = query.length
      copied = end
      unwritten.set(key, '')
    },
    sought,
    copied,
  )
  query += text.slice(copied)
  for (const key of Object.keys(changes)) appended += unwritten.get(key)
  if (appended) query = query.replace(/^\?$|&$/, '') + appended
  query = query.slice(1)

  // A closing `&` keeps the last value from running into a directive, or from losing a trailing space.
  if (directive || trimmed(query) !== query) query = query.replace(/&?$/, '&')
  else if (appended || writtenUpTo > query.length) query = protectEnd(query)
  if (writtenUpTo || /[^&]/.test(query)) fragment += `?${query}`
  fragment += directive
  return whole.slice(0, hash) + (fragment && '#') + fragment
}
