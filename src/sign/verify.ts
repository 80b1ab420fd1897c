import { checkExpiry } from '../base/time.js'
import type { Link } from '../core/link.js'
import { requireKeys } from './keys/public-key.js'
import type { TrustedKeys } from './keys/types.js'
import { checkPolicy, policyOf, type VerifyOptions } from './policy.js'
import { findSigner, readSigned } from './signed-link.js'
import { type Verified, verifiedOf } from './verified.js'

/**
 * Checks a signed link against trusted keys. It throws unless the link is good.
 *
 * @example
 * const { privateKey, publicKey } = await generateKeyPair()
 * const signed = await sign('https://example.com/invite#?team=7', privateKey)
 * const { params } = await verify(signed, publicKey, { origin: 'https://example.com', path: '/invite' })
 * params.team // '7'
 */
export async function verify(
  link: Link,
  publicKeys: TrustedKeys,
  options?: VerifyOptions,
): Promise<Verified> {
  const trusted = await requireKeys(publicKeys)
  const policy = policyOf(options)
  const signed = readSigned(link)
  const key = await findSigner(signed, trusted)
  checkPolicy(signed, policy)
  const verified = verifiedOf(signed, key, policy.tolerance)
  checkExpiry(signed.expiry, policy.now - policy.tolerance, {
    params: verified.params,
    entries: verified.entries,
  })
  return verified
}
