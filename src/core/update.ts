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

  // Each pair is copied or written together with the `?` or `&` before it.
  let query = ''
  let writtenUpTo = 0
  const keys = Object.keys(changes)
  const unwritten = keys.map((key) => encodePairs(key, changes[key]))
  const write = (pairs: string): void => {
    query += pairs
    if (pairs) writtenUpTo = query.length
  }
  const replace = (_: null, key: string, _value: string, start: number, end: number): void => {
    const index = keys.indexOf(key)
    if (index < 0) return
    query += text.slice(copied, start - 1)
    copied = end
    write(unwritten[index] as string)
    unwritten[index] = ''
  }
  scan(text, null, replace, keys.join(), queryEnd)
  query += text.slice(copied, queryEnd)
  if (unwritten.join('')) query = query.replace(/^\?$|&$/, '')
  write(unwritten.join(''))

  // A closing `&` keeps the last value from running into a directive, or from losing a trailing space.
  if (queryEnd < end || endOf(query) < query.length) query = query.replace(/&?$/, '&')
  else if (writtenUpTo === query.length) query = protectEnd(query)
  if (/.[^&]/s.test(query)) fragment += `?${query.slice(1)}`
  fragment += text.slice(queryEnd, end)
  return text.slice(0, hash) + (fragment && `#${fragment}`)
}
