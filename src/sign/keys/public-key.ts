import { exportJwk, importVerifier } from '#ed25519'
import { fromBase64url, toBase64url } from '../../base/base64url.js'
import { toUtf8 } from '../../base/utf8.js'
import { compact, fromBase64, importOnce, invalidKey, isBytes, parseJwk } from './text.js'
import type { CheckSignature, Jwk, PlatformKey, TrustedKey, Verifier } from './types.js'

const KEY_BYTES = 32

// Bare, or after the end of the fixed header that SPKI and SSH put before an Ed25519 key.
const KEY_TEXT = /^[\w-]{42}[AEIMQUYcgkosw048]$|(K2VwAyEA|NTE5AAAAI)[\w+/]{43}/g

// The name, or part of the object identifier as SPKI spells it.
const RSA_TEXT = /rsa|9w0BAQ/i

// Every back end accepts forged signatures under a point of small order. In base64url, y = 0 and 1 are a run
// of "A", y = −1 and all above it a run of "_", and the points of order 8 begin as shown. A real key matches
// once in 2^59 tries.
const WEAK_KEY = /A{39}|_{39}|^xxdqcD1N2E|^JuiVj8KyJ7/

const imported = new Map<string, Promise<TrustedKey[]>>()

function refuse(isPrivate?: boolean, isRsa?: boolean): never {
  const what = isPrivate ? ', not a private key' : isRsa ? ', not RSA' : ''
  invalidKey(`Expected an Ed25519 public key${what}`)
}

async function fromMatch(base64: string): Promise<TrustedKey> {
  const text = toBase64url(fromBase64(base64).slice(-KEY_BYTES)) || refuse()
  if (WEAK_KEY.test(text)) invalidKey('The public key is weak')
  return { text, check: await importVerifier(text) }
}

async function fromText(text: string): Promise<TrustedKey[]> {
  const jwk = parseJwk(text)
  if (jwk) return trustedKeys(jwk)
  const matches = compact(text).match(KEY_TEXT) ?? refuse(text.includes('PRIVATE'), RSA_TEXT.test(text))
  return Promise.all(matches.map(fromMatch))
}

/** The key itself, or a key file that was read without an encoding. */
const textOf = (bytes: Uint8Array | ArrayBuffer): string =>
  bytes.byteLength === KEY_BYTES ? toBase64url(new Uint8Array(bytes)) : new TextDecoder().decode(bytes)

async function fromVerifier(verifier: Verifier): Promise<TrustedKey[]> {
  const check: CheckSignature = (message, signature) =>
    verifier.verify(toUtf8(message), fromBase64url(signature))
  return (await trustedKeys(verifier.publicKey)).map(({ text }) => ({ text, check }))
}

/** Every form of public key, as a list. */
export const trustedKeys = (key: unknown): Promise<TrustedKey[]> =>
  typeof key === 'string' ? importOnce(imported, key, fromText) : fromObject(key)

async function fromObject(key: unknown): Promise<TrustedKey[]> {
  if (isBytes(key)) return trustedKeys(textOf(key))
  if (Array.isArray(key)) return (await Promise.all(key.map(trustedKeys))).flat()
  const given: Partial<Verifier & PlatformKey & Jwk & { keys: Jwk[] }> = Object(key)
  if (Array.isArray(given.keys)) return trustedKeys(given.keys.filter((jwk) => jwk?.crv === 'Ed25519'))
  if (typeof given.verify === 'function') return fromVerifier(key as Verifier)
  if (given.type === 'public') return trustedKeys(await exportJwk(key as PlatformKey))
  if (given.crv === 'Ed25519' && !given.d) return trustedKeys(given.x)
  refuse(Boolean(given.d) || given.type === 'private', given.kty === 'RSA')
}

/** As `trustedKeys`, where there must be one. */
export async function requireKeys(key: unknown): Promise<TrustedKey[]> {
  const keys = await trustedKeys(key)
  return keys.length ? keys : refuse()
}
