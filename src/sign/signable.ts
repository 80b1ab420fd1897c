import { HpurlError } from '../base/error.js'
import { MAX_LINK_LENGTH } from '../base/limit.js'
import { find, hrefOf, type Link } from '../core/link.js'

/** The decoded key and value, and the pair as it is spelled. */
export type Pair = [key: string, value: string, raw: string]

/** Takes a query with its `?`, as `URL` gives it. */
export function pairsOf(query: string): Pair[] {
  const pairs: Pair[] = []
  const isEscaped = query.includes('%') || query.includes('+')
  // `find` rather than `split`, which leaves optimised code for the runtime.
  for (let at = 0; ++at < query.length; ) {
    const raw = query.slice(at, find(query, '&', at))
    const equals = find(raw, '=', 0)
    at += raw.length
    if (isEscaped && /[%+]/.test(raw))
      for (const [key, value] of new URLSearchParams(`?${raw}`)) pairs.push([key, value, raw])
    else if (raw) pairs.push([raw.slice(0, equals), raw.slice(equals + 1), raw])
  }
  return pairs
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
  if (!url?.hostname || url.protocol === 'file:') unsupported('no valid host')
  if (url.username || url.password) unsupported('a username or password')
  const hash = url.hash
  if (hash.includes(':~:')) unsupported('a :~: directive')

  // Node 20 leaves some dot segments unresolved (`/a/.x/../b`), but resolves them when they are escaped.
  if (url.pathname.includes('/.')) url.pathname = url.pathname.replace(/\/\.(?=\.?(\/|$))/g, '/%2e')
  const queryStart = find(hash, '?', 0)
  return [url, hash.slice(1, queryStart), pairsOf(hash.slice(queryStart))]
}
