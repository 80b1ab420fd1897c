import { exportJwk, importVerifier } from '#ed25519'
import { fromBase64url, toBase64url } from '../../base/base64url.js'
import { toUtf8 } from '../../base/utf8.js'
import { isOnlyComments, keysIn, type ListedKey } from './key-list.js'
import { fromBase64, importOnce, invalidKey, isBytes, parseJwk } from './text.js'
import type { CheckSignature, Jwk, PlatformKey, TrustedKey, Verifier } from './types.js'

const KEY_BYTES = 32

// The name, or part of the object identifier as SPKI spells it.
const RSA_TEXT = /rsa|9w0BAQ/i

// Every back end accepts forged signatures under a point of small order. In base64url, y = 0 and 1 are a run
// of "A", y = −1 and all above it a run of "_", and the points of order 8 begin as shown. A real key matches
// once in 2^59 tries.
const WEAK_KEY = /A{39}|_{39}|^xxdqcD1N2E|^JuiVj8KyJ7/

/** A key that a list names, if only to revoke it. */
interface NamedKey extends TrustedKey {
  isRevoked?: boolean
}

const imported = new Map<string, Promise<NamedKey[]>>()

function refuse(isPrivate?: boolean, isRsa?: boolean): never {
  const what = isPrivate ? ', not a private key' : isRsa ? ', not RSA' : ' that is in use for signatures'
  invalidKey(`Expected an Ed25519 public key${what}`)
}

async function fromListed({ base64, isRevoked }: ListedKey): Promise<NamedKey> {
  const text = toBase64url(fromBase64(base64).slice(-KEY_BYTES))
  if (WEAK_KEY.test(text)) invalidKey('The public key is weak')
  return { text, isRevoked, check: await importVerifier(text) }
}

async function fromText(text: string): Promise<NamedKey[]> {
  const jwk = parseJwk(text)
  if (jwk) return namedKeys(jwk)
  const listed = keysIn(text)
  if (!listed.length && !isOnlyComments(text)) refuse(text.includes('PRIVATE'), RSA_TEXT.test(text))
  return Promise.all(listed.map(fromListed))
}

/** The key itself, its DER, which unlike text has a zero byte, or a key file that was read without an encoding. */
function textOf(given: Uint8Array | ArrayBuffer): string {
  const bytes = new Uint8Array(given)
  return bytes.length === KEY_BYTES || bytes.includes(0)
    ? toBase64url(bytes)
    : new TextDecoder().decode(bytes)
}

async function fromVerifier(verifier: Verifier): Promise<NamedKey[]> {
  const check: CheckSignature = (message, signature) =>
    verifier.verify(toUtf8(message), fromBase64url(signature))
  return (await namedKeys(verifier.publicKey)).map((key) => ({ ...key, check }))
}

/** RFC 7517, 4.2 and 4.3. */
const isForVerifying = ({ use, key_ops }: Jwk): boolean =>
  (use ?? 'sig') === 'sig' && (key_ops ?? ['verify']).includes('verify')

const namedKeys = (key: unknown): Promise<NamedKey[]> =>
  typeof key === 'string' ? importOnce(imported, key, fromText) : fromObject(key)

async function fromObject(key: unknown): Promise<NamedKey[]> {
  if (isBytes(key)) return namedKeys(textOf(key))
  if (Array.isArray(key)) return (await Promise.all(key.map(namedKeys))).flat()
  const given: Partial<Verifier & PlatformKey & Jwk & { keys: Jwk[] }> = Object(key)
  if (Array.isArray(given.keys)) return namedKeys(given.keys.filter((jwk) => jwk?.crv === 'Ed25519'))
  if (typeof given.verify === 'function') return fromVerifier(key as Verifier)
  if (given.type === 'public')
    return namedKeys({ ...(await exportJwk(key as PlatformKey)), key_ops: undefined })
  if (given.crv === 'Ed25519' && !given.d) return isForVerifying(given) ? namedKeys(given.x) : []
  refuse(Boolean(given.d) || given.type === 'private', given.kty === 'RSA')
}

/** Every form of public key, as a list. A key that is revoked anywhere in it is left out. */
export async function trustedKeys(key: unknown): Promise<TrustedKey[]> {
  const named = await namedKeys(key)
  const revoked = named.filter(({ isRevoked }) => isRevoked).map(({ text }) => text)
  return named.filter(({ text }) => !revoked.includes(text))
}

/** As `trustedKeys`, where there must be one. */
export async function requireKeys(key: unknown): Promise<TrustedKey[]> {
  const keys = await trustedKeys(key)
  return keys.length ? keys : refuse()
}
