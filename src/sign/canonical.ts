import type { Link } from '../core/link.js'
import { readScope } from './reserved.js'
import { type Pair, pairsOf, parseSignable } from './signable.js'

/** Specification X.3, "Canonicalization", with every separator always present. */
export function canonicalString(url: URL, prefix: string, pairs: Pair[], scope: number): string {
  const spell = (list: Pair[]): string => {
    // By decoded key: sorting raw keys would let `a=1&%61=2` be swapped.
    if (scope & 1) list.sort((a, b) => (a[0] < b[0] ? -1 : +(a[0] > b[0])))
    // `reduce` beats `map` and `join` on short lists.
    return list.reduce((text, pair) => (text && `${text}&`) + pair[2], '')
  }
  const slot = (bit: number, text: string): string => (scope & (1 << bit) ? text : '')
  const search = url.search && spell(pairsOf(url.search))
  const params = spell(pairs.filter((pair) => pair[0] !== '$'))
  return (
    `${slot(1, url.protocol.slice(0, -1))}://${slot(2, url.hostname)}:${slot(3, url.port)}` +
    `${slot(4, url.pathname)}?${slot(5, search)}#${slot(6, prefix)}?${params}`
  )
}

/**
 * The exact string that a link's signature covers, at the scope that the link states.
 *
 * @example
 * canonicalize('https://host.ext/path#?a=b') // 'https://host.ext:/path?#?a=b'
 */
export function canonicalize(link: Link): string {
  const [url, prefix, pairs] = parseSignable(link)
  return canonicalString(url, prefix, pairs, readScope(pairs))
}
