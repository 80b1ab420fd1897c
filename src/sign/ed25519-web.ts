// The back end everywhere but Node. There is no JavaScript fallback: it would give other verdicts on some points.

import { HpurlError } from '../base/error.js'
import { decodeShort, encodeShort } from '../base/key-bytes.js'
import { toUtf8 } from '../base/utf8.js'
import { invalidKey } from './key-text.js'
import type { CheckSignature, Jwk, PlatformKey, SigningKey } from './key-types.js'

async function importKey(format: 'raw' | 'pkcs8', bytes: BufferSource, usage: KeyUsage): Promise<CryptoKey> {
  try {
    return await crypto.subtle.importKey(format, bytes, 'Ed25519', true, [usage])
  } catch {
    throw new HpurlError('UNAVAILABLE', 'WebCrypto has no Ed25519 here; use https')
  }
}

export async function exportJwk(key: PlatformKey): Promise<Jwk> {
  try {
    return await crypto.subtle.exportKey('jwk', key as CryptoKey)
  } catch {
    invalidKey('The public key is not extractable')
  }
}

export async function importVerifier(x: string): Promise<CheckSignature> {
  const key = await importKey('raw', decodeShort(x), 'verify')
  return (message, signature) => crypto.subtle.verify('Ed25519', key, decodeShort(signature), toUtf8(message))
}

/** Takes PKCS #8 bytes or a key that is known to be Ed25519 and private. */
export async function importSigner(source: Uint8Array<ArrayBuffer> | PlatformKey): Promise<SigningKey> {
  const key = source instanceof Uint8Array ? await importKey('pkcs8', source, 'sign') : (source as CryptoKey)
  return {
    publicKey: key.extractable ? (await exportJwk(key)).x : undefined,
    sign: async (message) => encodeShort(await crypto.subtle.sign('Ed25519', key, toUtf8(message))),
  }
}
