import { HpurlError } from '../base/error.js'
import { checkExpiry, type Time, toSeconds } from '../base/time.js'
import type { Link } from '../core/link.js'
import type { Params } from '../core/read.js'
import { canonicalString } from './canonical.js'
import type { TrustedKeys } from './key-types.js'
import { notPublicKey, type TrustedKey, trustedKeys } from './public-key.js'
import { isReserved, readReserved, readScope } from './reserved.js'
import { type Scope, scopeMask, scopeNames } from './scope.js'
import { type Pair, parseSignable } from './signable.js'

/**
 * How to verify.
 *
 * @example
 * const options: VerifyOptions = { require: ['hostname', 'path'] }
 */
export interface VerifyOptions {
  /** Parts that the signature must cover. By default the signer's choice stands. */
  require?: Scope | undefined
  /** The time to compare the expiry with. */
  now?: Time | undefined
}

/**
 * What a good link holds. `params` and `entries` leave out `$`, `@`, `!` and `_exp`.
 *
 * @example
 * const teamOf = (link: Verified) => link.params.team
 */
export interface Verified {
  params: Params
  entries: [string, string][]
  scope: number
  /** The trusted key that verified the link, in base64url. */
  key: string
  expiresAt: Date | undefined
}

/**
 * Checks a signed link against trusted keys. It throws unless the link is good.
 *
 * @example
 * const { privateKey, publicKey } = await generateKeyPair()
 * const signed = await sign('https://example.com/invite#?team=7', privateKey)
 * const { params } = await verify(signed, publicKey)
 * params.team // '7'
 */
export async function verify(
  link: Link,
  publicKeys: TrustedKeys,
  options?: VerifyOptions,
): Promise<Verified> {
  const trusted = await trustedKeys(publicKeys)
  if (!trusted.length) notPublicKey()
  const required = scopeMask(options?.require ?? 0)
  const now = toSeconds(options?.now)

  const [url, prefix, pairs] = parseSignable(link)
  // Before the signature check, which pushes the pairs out of the processor's cache.
  const params: Params = Object.create(null)
  const entries: [string, string][] = []
  const reserved: Pair[] = []
  for (const pair of pairs) {
    if (isReserved(pair[0])) reserved.push(pair)
    else {
      entries.push([pair[0], pair[1]])
      params[pair[0]] ??= pair[1]
    }
  }

  const signature = readReserved(reserved, '$')
  if (!signature) throw new HpurlError('UNSIGNED', 'The link has no signature')
  const named = readReserved(reserved, '@')
  const expiry = readReserved(reserved, '_exp')
  const scope = readScope(reserved)
  const candidates = named ? trusted.filter(([key]) => key === named) : trusted
  if (!candidates.length) throw new HpurlError('UNTRUSTED_KEY', 'The link has an untrusted key')

  const message = canonicalString(url, prefix, pairs, scope)
  // By index, because an iterator that lives across an `await` is not optimised away.
  for (let index = 0; index < candidates.length; index++) {
    const [key, check] = candidates[index] as TrustedKey
    if ((await check(message, signature)) !== true) continue
    if (required & ~scope) {
      throw new HpurlError('SCOPE_TOO_NARROW', `The signature omits ${scopeNames(required & ~scope)}`)
    }
    return { params, entries, scope, key, expiresAt: checkExpiry(expiry, now) }
  }
  throw new HpurlError('BAD_SIGNATURE', 'The link was changed, or signed by another key')
}
