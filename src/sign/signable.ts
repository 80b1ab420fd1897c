import { HpurlError } from '../base/error.js'
import { MAX_LINK_LENGTH } from '../base/limit.js'
import { cut, type Link } from '../core/link.js'

/** A pair's decoded key and value, and the pair as it is spelled. */
export interface Pair {
  key: string
  value: string
  raw: string
}

/** A link in the parts that a signature can cover. */
export interface Signable {
  url: URL
  prefix: string
  pairs: Pair[]
}

function pairOf(raw: string): Pair {
  const at = raw.indexOf('=')
  return at < 0 ? { key: raw, value: '', raw } : { key: raw.slice(0, at), value: raw.slice(at + 1), raw }
}

/** Takes a query without its `?`. Empty pairs are dropped. */
export function pairsOf(query: string): Pair[] {
  if (!query) return []
  const spelled = query.split('&').filter(Boolean)
  if (!/[%+]/.test(query)) return spelled.map(pairOf)
  // The `?` is for URLSearchParams to drop, so that it keeps one that starts the first key.
  const decoded = [...new URLSearchParams(`?${query}`)]
  return decoded.map(([key, value], index) => ({ key, value, raw: spelled[index] as string }))
}

export const spell = (pairs: Pair[]): string =>
  pairs.reduce((text, { raw }) => (text ? `${text}&${raw}` : raw), '')

/** Node, Chromium and Firefox disagree on whether to escape these two in a path. */
export const escapePath = (path: string): string => path.replace(/[\^|]/g, encodeURIComponent)

export function checkLength(text: string): string {
  if (text.length > MAX_LINK_LENGTH) throw new HpurlError('TOO_LARGE', 'The link is over 2 MiB')
  return text
}

function unsupported(what: string): never {
  throw new HpurlError('UNSUPPORTED_LINK', `The link has ${what}`)
}

/** The URL, if the value is one that has a host. */
export function urlOf(link: unknown): URL | undefined {
  let url: URL
  try {
    url = new URL(link as string)
  } catch {
    return undefined
  }
  // Node 20 leaves some dot segments unresolved (`/a/.x/../b`), but resolves them when they are escaped.
  if (url.pathname.includes('/.')) url.pathname = url.pathname.replace(/\/\.(?=\.?(\/|$))/g, '/%2e')
  return url.hostname && url.protocol !== 'file:' ? url : undefined
}

/** Parses a link, refusing those whose meaning a signature could not pin down. */
export function parseSignable(link: Link): Signable {
  const text = (link as URL | undefined)?.href ?? link
  const url =
    urlOf(typeof text === 'string' ? checkLength(text) : text) ??
    unsupported('no valid host; give all of it, from https:// on')
  if (url.username || url.password) unsupported('a username or password')
  const fragment = url.hash.slice(1)
  if (fragment.includes(':~:')) unsupported('a :~: directive')
  const [prefix, query = ''] = cut(fragment, '?')
  return { url, prefix, pairs: pairsOf(query) }
}
