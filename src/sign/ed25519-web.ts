// The back end everywhere but Node. There is no JavaScript fallback: it would give other verdicts on some points.

import { fromBase64url, toBase64url } from '../base/base64url.js'
import { HpurlError } from '../base/error.js'
import { toUtf8 } from '../base/utf8.js'
import { invalidKey } from './keys/text.js'
import type { CheckSignature, Jwk, PlatformKey, SigningKey } from './keys/types.js'

const importKey = async (format: 'raw' | 'pkcs8', bytes: BufferSource, usage: KeyUsage): Promise<CryptoKey> =>
  crypto.subtle.importKey(format, bytes, 'Ed25519', true, [usage])

function noEd25519(): never {
  // Browsers withhold `crypto.subtle` from pages on plain http.
  const need = globalThis.crypto?.subtle ? 'Chrome 137, Firefox 129 or Safari 17' : 'https or localhost'
  throw new HpurlError('UNAVAILABLE', `WebCrypto has no Ed25519 here; use ${need}`)
}

/** Any 32 bytes are a private key, so a `DataError` is the platform's fault. */
function privateKeyRefused(error: Error): never {
  if (error.name !== 'DataError') noEd25519()
  throw new HpurlError('UNAVAILABLE', 'WebCrypto refuses this key, as WebKitGTK does if its first byte is 0')
}

export async function exportJwk(key: PlatformKey): Promise<Jwk> {
  try {
    return await crypto.subtle.exportKey('jwk', key as CryptoKey)
  } catch {
    invalidKey('The public key is not extractable')
  }
}

export async function importVerifier(x: string): Promise<CheckSignature> {
  const key = await importKey('raw', fromBase64url(x), 'verify').catch(noEd25519)
  return (message, signature) =>
    crypto.subtle.verify('Ed25519', key, fromBase64url(signature), toUtf8(message))
}

/** Takes PKCS #8 bytes or a key that is known to be Ed25519 and private. */
export async function importSigner(source: Uint8Array<ArrayBuffer> | PlatformKey): Promise<SigningKey> {
  const key =
    source instanceof Uint8Array
      ? await importKey('pkcs8', source, 'sign').catch(privateKeyRefused)
      : (source as CryptoKey)
  return {
    publicKey: key.extractable ? (await exportJwk(key)).x : undefined,
    sign: async (message) =>
      toBase64url(new Uint8Array(await crypto.subtle.sign('Ed25519', key, toUtf8(message)))),
  }
}
