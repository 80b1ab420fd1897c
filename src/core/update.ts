import { type Changes, encodePairs, formEncode, protectEnd } from './encode.js'
import { endOf, find, hrefOf, type Link } from './link.js'
import { scan } from './scan.js'

/**
 * A new link with the named keys changed in place and new ones appended. Every other byte stays.
 * `null` and `undefined` remove a key.
 *
 * @example
 * update('/shop#?q=owl&page=1', { page: 2, q: null }, { prefix: 'top' }) // '/shop#top?page=2'
 */
export function update(link: Link, changes: Changes, options?: { prefix?: string }): string {
  const text = hrefOf(link)
  const end = endOf(text)
  const hash = find(text, '#', 0, end)
  const queryEnd = find(text, ':~:', hash, end)
  let copied = find(text, '?', hash, queryEnd)
  let fragment = options?.prefix?.replace(/\?|:~(?![^:])/g, formEncode) ?? text.slice(hash + 1, copied)

  // Each pair is copied or written together with the `?` or `&` before it. `reduce` beats `join` on short lists.
  let query = ''
  let writtenUpTo = 0
  const keys = Object.keys(changes)
  const unwritten = keys.map((key) => encodePairs(key, changes[key]))
  const replace = (_: string, key: string, _value: string, start: number, end: number): void => {
    const index = keys.indexOf(key)
    if (index < 0) return
    query += text.slice(copied, start - 1) + unwritten[index]
    if (unwritten[index]) writtenUpTo = query.length
    copied = end
    unwritten[index] = ''
  }
  scan(
    text,
    '',
    replace,
    keys.reduce((all, key) => all + key, '='),
    queryEnd,
  )
  query += text.slice(copied, queryEnd)
  const appended = unwritten.reduce((all, pairs) => all + pairs, '')
  if (appended) query = query.replace(/^\?$|&$/, '') + appended

  // A closing `&` keeps the last value from running into a directive, or from losing a trailing space.
  if (queryEnd < end || (copied === queryEnd && endOf(query) < query.length))
    query = query.replace(/&?$/, '&')
  else if (appended || writtenUpTo === query.length) query = protectEnd(query)
  if (writtenUpTo || /[^&]/.test(query.slice(1))) fragment += `?${query.slice(1)}`
  fragment += text.slice(queryEnd, end)
  return text.slice(0, hash) + (fragment && '#') + fragment
}
