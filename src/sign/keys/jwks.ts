import { toBase64url } from '../../base/base64url.js'
import { toUtf8 } from '../../base/utf8.js'
import { requireKeys } from './public-key.js'
import type { TrustedKeys } from './types.js'

interface PublicJwk {
  kty: 'OKP'
  crv: 'Ed25519'
  x: string
  /** The key's thumbprint. */
  kid: string
  use: 'sig'
  alg: 'EdDSA'
}

async function jwkOf(x: string): Promise<PublicJwk> {
  // RFC 7638, 3: a thumbprint is the hash of the required members, in this order.
  const required = { crv: 'Ed25519', kty: 'OKP', x } as const
  const thumbprint = await crypto.subtle.digest('SHA-256', toUtf8(JSON.stringify(required)))
  return { ...required, kid: toBase64url(new Uint8Array(thumbprint)), use: 'sig', alg: 'EdDSA' }
}

/**
 * Public keys in any form as a JWK set, to publish for other services. A private key is refused.
 *
 * @example
 * const { keys } = await toJwks('11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo')
 * keys[0]?.kid // 'kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k'
 */
export async function toJwks(publicKeys: TrustedKeys): Promise<{ keys: PublicJwk[] }> {
  const distinct = new Set((await requireKeys(publicKeys)).map((key) => key.text))
  return { keys: await Promise.all([...distinct].map(jwkOf)) }
}
