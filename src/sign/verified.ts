import { dateOf } from '../base/time.js'
import type { Params } from '../core/read.js'
import { coveredParts } from './canonical.js'
import { isReserved } from './reserved.js'
import { type Pair, spell } from './signable.js'
import type { SignedLink } from './signed-link.js'

/**
 * What a good link holds. `params`, `entries` and `url` leave out `$`, `@`, `!` and `_exp`.
 *
 * @example
 * const teamOf = (link: Verified) => link.params.team
 */
export interface Verified {
  params: Params
  entries: [string, string][]
  /** The same for every spelling of one link. The link cannot be rebuilt from it. */
  id: string
  /** Only the parts that the signature covers. It is relative unless they include the protocol and hostname. */
  url: string
  scope: number
  /** The trusted key that verified the link, in base64url. */
  key: string
  expiresAt: Date | undefined
  /** With `clockTolerance`: how long past `expiresAt` the link still verifies. */
  toleratedUntil?: Date | undefined
}

/**
 * A signature's first half, R, is particular to the key and the message. Unlike the second half it cannot be
 * respelled, even under a lax verifier, since the signature's own hash covers it.
 */
const ID_LENGTH = 42

function coveredUrl(link: SignedLink, pairs: Pair[]): string {
  const { protocol, hostname, port, path, search, prefix } = coveredParts(link, link.scope)
  const after = (mark: string, text: string): string => text && mark + text
  const origin = hostname && `${protocol && `${protocol}:`}//${hostname}${after(':', port)}`
  return origin + path + after('?', spell(search)) + after('#', prefix + after('?', spell(pairs)))
}

export function verifiedOf(link: SignedLink, key: string, tolerance: number): Verified {
  const { signature, scope, expiry } = link
  const pairs = link.pairs.filter((pair) => !isReserved(pair.key))
  const params: Params = Object.create(null)
  for (const pair of pairs) params[pair.key] ??= pair.value
  return {
    params,
    entries: pairs.map((pair) => [pair.key, pair.value]),
    id: signature.slice(0, ID_LENGTH),
    url: coveredUrl(link, pairs),
    scope,
    key,
    expiresAt: expiry === undefined ? undefined : dateOf(expiry),
    toleratedUntil: expiry === undefined || !tolerance ? undefined : dateOf(expiry + tolerance),
  }
}
