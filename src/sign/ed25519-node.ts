// The back end on Node, where node:crypto is about 1.4 times as fast as WebCrypto.
import { Buffer } from 'node:buffer'
import { createPrivateKey, createPublicKey, KeyObject, sign, verify } from 'node:crypto'
import { invalidKey } from './keys/text.js'
import type { CheckSignature, Jwk, PlatformKey, SigningKey } from './keys/types.js'
import { hereOrInPool } from './threads-node.js'

function keyObjectOf(key: PlatformKey): KeyObject {
  try {
    return key instanceof KeyObject ? key : KeyObject.from(key as CryptoKey)
  } catch {
    invalidKey('Expected an Ed25519 key as a CryptoKey or a KeyObject')
  }
}

export async function exportJwk(key: PlatformKey): Promise<Jwk> {
  try {
    return keyObjectOf(key).export({ format: 'jwk' })
  } catch {
    invalidKey('Expected an Ed25519 public key')
  }
}

export async function importVerifier(x: string): Promise<CheckSignature> {
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' })
  return (message, signature) => {
    const data = Buffer.from(message)
    const bytes = Buffer.from(signature, 'base64url')
    return hereOrInPool(
      () => verify(null, data, key, bytes),
      (done) => verify(null, data, key, bytes, done),
    )
  }
}

/** Takes PKCS #8 bytes or a key that is known to be Ed25519 and private. */
export async function importSigner(source: Uint8Array<ArrayBuffer> | PlatformKey): Promise<SigningKey> {
  const key =
    source instanceof Uint8Array
      ? createPrivateKey({ key: Buffer.from(source), format: 'der', type: 'pkcs8' })
      : keyObjectOf(source)
  return {
    publicKey: createPublicKey(key).export({ format: 'jwk' }).x,
    async sign(message) {
      const data = Buffer.from(message)
      const signature = await hereOrInPool(
        () => sign(null, data, key),
        (done) => sign(null, data, key, done),
      )
      return signature.toString('base64url')
    },
  }
}
