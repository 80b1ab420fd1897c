import type { Link } from '../core/link.js'
import { readScope, SIGNATURE } from './reserved.js'
import { BIT } from './scope.js'
import { type Pair, pairsOf, parseSignable, type Signable, spell } from './signable.js'

/** The parts of a link besides its parameters. One that is out of scope is empty. */
export interface Covered {
  protocol: string
  hostname: string
  port: string
  path: string
  search: Pair[]
  prefix: string
}

export function coveredParts({ url, prefix }: Signable, scope: number): Covered {
  const ifCovered = (bit: number, text: string): string => (scope & bit ? text : '')
  return {
    protocol: ifCovered(BIT.protocol, url.protocol.slice(0, -1)),
    hostname: ifCovered(BIT.hostname, url.hostname),
    port: ifCovered(BIT.port, url.port),
    path: ifCovered(BIT.path, url.pathname),
    search: pairsOf(ifCovered(BIT.search, url.search.slice(1))),
    prefix: ifCovered(BIT.prefix, prefix),
  }
}

/** By decoded key: sorting raw keys would let `a=1&%61=2` be swapped. */
export const byKey = (a: Pair, b: Pair): number => (a.key < b.key ? -1 : Number(a.key > b.key))

/** Specification X.3, "Canonicalization", with every separator always present. */
export function canonicalString(link: Signable, scope: number): string {
  const { protocol, hostname, port, path, search, prefix } = coveredParts(link, scope)
  const params = link.pairs.filter((pair) => pair.key !== SIGNATURE)
  const list = (pairs: Pair[]): string => spell(scope & BIT.sorted ? pairs.sort(byKey) : pairs)
  return `${protocol}://${hostname}:${port}${path}?${list(search)}#${prefix}?${list(params)}`
}

/**
 * The exact string that a link's signature covers, at the scope that the link states.
 *
 * @example
 * canonicalize('https://host.ext/path#?a=b') // 'https://host.ext:/path?#?a=b'
 */
export function canonicalize(link: Link): string {
  const signable = parseSignable(link)
  return canonicalString(signable, readScope(signable.pairs))
}
