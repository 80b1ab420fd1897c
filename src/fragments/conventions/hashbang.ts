// Google's AJAX crawling scheme, deprecated in 2015.

import { percentDecode } from '../../core/decode.js'
import { cut, hrefOf, type Link } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { hideTokens } from './oauth.js'

export interface Hashbang {
  kind: 'hashbang'
  /** Opaque, so not decoded. */
  state: string
}

const KEY = '_escaped_fragment_='

/**
 * Reads `!state`.
 *
 * @example
 * parseHashbang('!a=1') // { kind: 'hashbang', state: 'a=1' }
 */
export function parseHashbang(fragment: string): Hashbang | undefined {
  checkFragment(fragment)
  return fragment[0] === '!' ? { kind: 'hashbang', state: fragment.slice(1) } : undefined
}

/**
 * Writes `!state`.
 *
 * @example
 * formatHashbang({ kind: 'hashbang', state: 'a=1' }) // '!a=1'
 */
export function formatHashbang(reading: Hashbang): string {
  const { state } = withFields(reading, 'state')
  return `!${state}`
}

/**
 * The address that a crawler fetched for a hashbang link. Other links come back unchanged.
 *
 * @example
 * toEscapedFragment('/p#!a=1&b=2') // '/p?_escaped_fragment_=a=1%26b=2'
 */
export function toEscapedFragment(link: Link): string {
  const [base, fragment = ''] = cut(hrefOf(link), '#')
  const state = parseHashbang(fragment)
    ?.state.toWellFormed()
    .replace(/[^!-~]+|[#%&+]/g, encodeURIComponent)
  return state === undefined ? hrefOf(link) : `${base}${base.includes('?') ? '&' : '?'}${KEY}${state}`
}

/**
 * The hashbang link that a crawler's address stands for. Other links come back unchanged.
 *
 * @example
 * fromEscapedFragment('/p?q=1&_escaped_fragment_=x') // '/p?q=1#!x'
 */
export function fromEscapedFragment(link: Link): string {
  const [address] = cut(hrefOf(link), '#')
  const at = address.search(/[?&]_escaped_fragment_=/)
  if (at < 0) return hrefOf(link)
  const state = percentDecode(address.slice(at + 1 + KEY.length))
  return address.slice(0, at) + (state && `#!${state}`)
}

export const hashbang: Convention<Hashbang> = {
  kind: 'hashbang',
  reads: 'visible',
  parse: parseHashbang,
  format: formatHashbang,
  describe: ({ state }) => `An app's hashbang state "${hideTokens(state)}"`,
}
