import { HpurlError } from '../base/error.js'
import type { Link } from '../core/link.js'
import { canonicalString } from './canonical.js'
import type { TrustedKey } from './keys/types.js'
import { EXPIRY, KEY, readReserved, readScope, SIGNATURE } from './reserved.js'
import { parseSignable, type Signable } from './signable.js'

/** What a link says of itself. None of it is to be believed until `findSigner` has found one. */
export interface SignedLink extends Signable {
  signature: string
  namedKey: string | undefined
  scope: number
  /** In Unix seconds. */
  expiry: number | undefined
}

export function readSigned(link: Link): SignedLink {
  const { url, prefix, pairs } = parseSignable(link)
  const signature = readReserved(pairs, SIGNATURE)
  if (!signature) throw new HpurlError('UNSIGNED', 'The link has no signature')
  const namedKey = readReserved(pairs, KEY)
  const expiry = readReserved(pairs, EXPIRY)
  return {
    url,
    prefix,
    pairs,
    signature,
    namedKey,
    scope: readScope(pairs),
    expiry: expiry ? +expiry : undefined,
  }
}

/** The trusted key that made the signature, in base64url. */
export async function findSigner(link: SignedLink, trusted: TrustedKey[]): Promise<string> {
  const candidates = trusted.filter((key) => !link.namedKey || key.text === link.namedKey)
  if (!candidates.length) throw new HpurlError('UNTRUSTED_KEY', 'The link has an untrusted key')
  const message = canonicalString(link, link.scope)
  for (const key of candidates) {
    if ((await key.check(message, link.signature)) === true) return key.text
  }
  throw new HpurlError('BAD_SIGNATURE', 'The link was changed, or signed by another key')
}
