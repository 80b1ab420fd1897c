import { HpurlError } from '../../base/error.js'
import { requireWebCrypto } from '../../base/webcrypto.js'
import type { Digest, PackageHash } from '../../fragments/conventions/package-hash.js'
import { found, unchecked } from '../reader.js'
import type { Outcome } from '../types.js'

export async function digestOf(algorithm: Digest['algorithm'], bytes: Uint8Array): Promise<string> {
  const hex = (digest: Uint8Array): string =>
    Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')
  // WebCrypto has neither of these two.
  if (algorithm === 'md5') return hex((await import('@noble/hashes/legacy.js')).md5(bytes))
  if (algorithm === 'sha224') return hex((await import('@noble/hashes/sha2.js')).sha224(bytes))
  requireWebCrypto()
  return hex(
    new Uint8Array(await crypto.subtle.digest(algorithm.replace('sha', 'SHA-'), bytes as BufferSource)),
  )
}

/** Throws on a mismatch, so that a forgotten look at the result cannot pass for a good file. */
export async function checkDigests({ digests }: PackageHash, bytes: Uint8Array): Promise<Outcome> {
  const actual = new Map<string, string>()
  for (const { algorithm, hex } of digests) {
    if (!actual.has(algorithm)) actual.set(algorithm, await digestOf(algorithm, bytes))
    if (actual.get(algorithm) !== hex) {
      throw new HpurlError(
        'DIGEST_MISMATCH',
        `The file's ${algorithm} is ${actual.get(algorithm)}, which does not match the link's`,
      )
    }
  }
  if (digests.length === 0) return unchecked([], 'The fragment names a package but holds no digest to check')
  return found(
    [...actual].map(([algorithm, hex]) => ({
      kind: 'package-hash',
      text: `${algorithm} matches: ${hex}`,
    })),
  )
}
