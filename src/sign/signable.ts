import { HpurlError } from '../core/error.js'
import { hrefOf, type Link } from '../core/link.js'

/** What Chromium keeps. */
export const MAX_LINK_LENGTH = 2097152

/** The decoded key and value, and the pair as it is spelled. */
export type Pair = [key: string, value: string, raw: string]

/** Takes a query with its `?`, as `URL` gives it. */
export function pairsOf(query: string): Pair[] {
  const spellings = query.slice(1).match(/[^&]+/g) as string[]
  return [...new URLSearchParams(query)].map(([key, value], index) => [
    key,
    value,
    spellings[index] as string,
  ])
}

export function checkLength(text: string): string {
  if (text.length > MAX_LINK_LENGTH) throw new HpurlError('TOO_LARGE', 'The link is over 2 MiB')
  return text
}

function unsupported(what: string): never {
  throw new HpurlError('UNSUPPORTED_LINK', `The link has ${what}`)
}

/** Parses a link, refusing those whose meaning a signature could not pin down. */
export function parseSignable(link: Link): [url: URL, prefix: string, pairs: Pair[]] {
  const text = checkLength(`${link && hrefOf(link)}`)
  let url: URL | undefined
  try {
    url = new URL(text)
  } catch {
    // Reported below, as a link without a host.
  }
  if (!url?.hostname || url.protocol === 'file:') unsupported('no valid host; give an absolute URL')
  if (url.username || url.password) unsupported('a username or password, which no signature covers')
  if (/:~:/.test(url.hash)) unsupported('a ":~:", which browsers hide')

  // Node 20 leaves some dot segments unresolved (`/a/.x/../b`), but resolves them when they are escaped.
  if (/\/\./.test(url.pathname)) url.pathname = url.pathname.replace(/\/\.(?=\.?(\/|$))/g, '/%2e')
  const [prefix] = url.hash.split('?', 1) as [string]
  return [url, prefix.slice(1), pairsOf(url.hash.slice(prefix.length))]
}
