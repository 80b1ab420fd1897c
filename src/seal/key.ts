import { fromBase64url, toBase64url } from '../base/base64url.js'
import { HpurlError } from '../base/error.js'
import { requireWebCrypto } from '../base/webcrypto.js'

/**
 * 256 random bits: the text from `generateSealKey`, 32 bytes, or an AES-GCM `CryptoKey`.
 *
 * @example
 * const key: SealKey = generateSealKey()
 */
export type SealKey =
  string | Uint8Array | { readonly type: string; readonly algorithm: { readonly name: string } }

/**
 * A new key for sealing, as 43 characters of base64url. Keep it secret.
 *
 * @example
 * const key = generateSealKey()
 */
export const generateSealKey = (): string => toBase64url(crypto.getRandomValues(new Uint8Array(32)))

/** @internal */
export async function importSealKey(key: SealKey, usage: 'encrypt' | 'decrypt'): Promise<CryptoKey> {
  requireWebCrypto()
  try {
    if (typeof key === 'string' || key instanceof Uint8Array) {
      const bytes = typeof key === 'string' ? fromBase64url(key.trim()) : new Uint8Array(key)
      if (bytes.length === 32) return await crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, [usage])
    } else {
      const { algorithm, usages } = key as CryptoKey & { algorithm: AesKeyAlgorithm }
      if (algorithm.name === 'AES-GCM' && algorithm.length === 256 && usages.includes(usage))
        return key as CryptoKey
    }
  } catch {
    // Reported below, in words that cannot hold the key.
  }
  throw new HpurlError(
    'INVALID_KEY',
    'Expected 256 random bits from generateSealKey() or `hpurl keygen --seal`, not a password',
  )
}
