import { exportJwk, importVerifier } from '#ed25519'
import { decodeShort, encodeShort } from '../base/key-bytes.js'
import { toUtf8 } from '../base/utf8.js'
import { compact, importOnce, invalidKey, parseJwk } from './key-text.js'
import type { CheckSignature, Jwk, PlatformKey, Verifier } from './key-types.js'

export type TrustedKey = [text: string, check: CheckSignature]
type KeyObjectForms = Partial<Verifier & PlatformKey & Jwk & ArrayBuffer & { keys: Jwk[] }>

// Bare, or after the end of the fixed header that SPKI and SSH put before an Ed25519 key.
const KEY_TEXT = /^[\w-]{42}[AEIMQUYcgkosw048]$|(K2VwAyEA|NTE5AAAAI)[\w+/]{43}/g

// Every back end accepts forged signatures under a point of small order. In base64url, y = 0 and 1 are a run
// of "A", y = −1 and all above it a run of "_", and the points of order 8 begin as shown. A real key matches
// once in 2^59 tries.
const WEAK_KEY = /A{39}|_{39}|^xxdqcD1N2E|^JuiVj8KyJ7/

const imported = new Map<string, Promise<TrustedKey[]>>()

export const notPublicKey = (isPrivate?: unknown, isRsa?: unknown): never =>
  invalidKey(`Expected an Ed25519 public key${isPrivate ? ', not a private key' : isRsa ? ', not RSA' : ''}`)

async function fromBase64(base64: string): Promise<TrustedKey> {
  const key = encodeShort(decodeShort(base64).slice(-32))
  if (WEAK_KEY.test(key)) invalidKey('The public key is weak')
  return [key, await importVerifier(key)]
}

async function fromText(text: string): Promise<TrustedKey[]> {
  const jwk = parseJwk(text)
  if (jwk) return trustedKeys(jwk)
  // "9w0BAQ" is part of RSA's object identifier in SPKI.
  const found = compact(text).match(KEY_TEXT) ?? notPublicKey(/PRIVATE/.test(text), /rsa|9w0BAQ/i.test(text))
  return Promise.all(found.map(fromBase64))
}

/** Every form of public key, as a list. Not `async`, which would wrap a known text's promise in another. */
export const trustedKeys = (key: unknown): Promise<TrustedKey[]> =>
  typeof key === 'string' ? importOnce(imported, key, fromText) : fromObject(key)

async function fromObject(key: unknown): Promise<TrustedKey[]> {
  if (Array.isArray(key)) return (await Promise.all(key.map(trustedKeys))).flat()
  const given: KeyObjectForms = Object(key)
  if (given.byteLength === 32) return trustedKeys(encodeShort(key as ArrayBuffer))
  if (Array.isArray(given.keys)) return trustedKeys(given.keys.filter((jwk) => jwk?.crv === 'Ed25519'))
  if (given.verify) {
    const check: CheckSignature = (message, signature) =>
      (key as Verifier).verify(toUtf8(message), decodeShort(signature))
    return (await trustedKeys(given.publicKey)).map(([text]) => [text, check])
  }
  if (given.type === 'public') return trustedKeys(await exportJwk(key as PlatformKey))
  if (given.crv === 'Ed25519' && !given.d) return trustedKeys(given.x)
  return notPublicKey(given.d || given.type === 'private', given.kty === 'RSA')
}
