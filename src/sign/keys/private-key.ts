import { importSigner } from '#ed25519'
import { toBase64url } from '../../base/base64url.js'
import { withinDeadline } from '../../base/deadline.js'
import { HpurlError, reasonOf } from '../../base/error.js'
import { toUtf8 } from '../../base/utf8.js'
import { notBareSeed, notPrivateKey, pkcs8Of, SEED_BYTES, seedIn } from './key-file.js'
import { requireKeys } from './public-key.js'
import { compact, fromBase64, importOnce, invalidKey, isBytes, parseJwk } from './text.js'
import type { Jwk, PlatformKey, PrivateKey, Signer, SigningKey, TrustedKey } from './types.js'

const SIGNATURE_BYTES = 64
const SIGNER_TIMEOUT_SECONDS = 10

interface KeyPair {
  privateKey: unknown
  publicKey: unknown
}

const imported = new Map<string, Promise<SigningKey>>()
const platformKeys = new WeakMap<PlatformKey, Promise<SigningKey>>()
/** The public key that each signer has proved to be its own. */
const proved = new WeakMap<object, string>()

async function fromText(text: string): Promise<SigningKey> {
  const jwk = parseJwk(text)
  return jwk ? signingKey(jwk) : importSigner(pkcs8Of(seedIn(compact(text))))
}

/** A key file that was read without an encoding. */
function fromBytes(bytes: Uint8Array | ArrayBuffer): Promise<SigningKey> {
  if (bytes.byteLength === SEED_BYTES || bytes.byteLength === 2 * SEED_BYTES) notBareSeed()
  return signingKey(new TextDecoder().decode(bytes))
}

function fromJwk({ kty, crv, d }: Jwk): Promise<SigningKey> {
  if (crv !== 'Ed25519') notPrivateKey(kty === 'RSA' ? 'an RSA key' : 'a key of another algorithm')
  if (d === undefined) notPrivateKey('a public key')
  const seed = typeof d === 'string' ? fromBase64(d) : undefined
  if (seed?.length !== SEED_BYTES) notPrivateKey('a JWK whose "d" is damaged')
  return importOnce(imported, `jwk:${d}`, () => importSigner(pkcs8Of(seed)))
}

function fromPlatform(
  key: PlatformKey & { algorithm?: { name: string }; asymmetricKeyType?: string },
): Promise<SigningKey> {
  const algorithm = key.algorithm?.name ?? key.asymmetricKeyType ?? ''
  if (key.type !== 'private') notPrivateKey(`a ${key.type} key`)
  if (!/^ed25519$/i.test(algorithm))
    notPrivateKey(/rsa/i.test(algorithm) ? 'an RSA key' : 'a key of another algorithm')
  const signer = platformKeys.get(key) ?? importSigner(key)
  platformKeys.set(key, signer)
  return signer
}

async function signWith(signer: Signer, message: string): Promise<string> {
  const seconds = signer.timeoutSeconds ?? SIGNER_TIMEOUT_SECONDS
  const late = (): Error => new Error(`no answer in ${seconds} seconds; its timeoutSeconds allows more`)
  try {
    const signature = new Uint8Array(await withinDeadline(signer.sign(toUtf8(message)), seconds, late))
    if (signature.length !== SIGNATURE_BYTES) throw new Error(`it gave ${signature.length} bytes, not 64`)
    return toBase64url(signature)
  } catch (cause) {
    throw new HpurlError('SIGNER_FAILED', `The signer failed: ${reasonOf(cause)}`, { cause })
  }
}

/** A link that names another key than its signer's would never verify. */
export async function checkHalvesMatch(
  claimed: TrustedKey,
  message: string,
  signature: string,
): Promise<void> {
  if (!(await claimed.check(message, signature)))
    invalidKey('The private and the public key are halves of different pairs')
}

/** For a key whose public half only the caller can tell us. Its first signature has to bear that out. */
function onTrust(holder: object, claimed: TrustedKey, sign: SigningKey['sign']): SigningKey {
  return {
    publicKey: claimed.text,
    claimed,
    async sign(message) {
      const signature = await sign(message)
      if (proved.get(holder) !== claimed.text) await checkHalvesMatch(claimed, message, signature)
      proved.set(holder, claimed.text)
      return signature
    },
  }
}

const firstKeyOf = async (publicKey: unknown): Promise<TrustedKey> =>
  (await requireKeys(publicKey))[0] as TrustedKey

async function fromSigner(signer: Signer): Promise<SigningKey> {
  return onTrust(signer, await firstKeyOf(signer.publicKey), (message) => signWith(signer, message))
}

async function fromPair(pair: KeyPair): Promise<SigningKey> {
  const claimed = await firstKeyOf(pair.publicKey)
  const key = await signingKey(pair.privateKey)
  if (key.publicKey === undefined) return onTrust(key, claimed, key.sign)
  return key.publicKey === claimed.text ? key : { ...key, claimed }
}

/** Every form of private key. */
export async function signingKey(key: unknown): Promise<SigningKey> {
  if (typeof key === 'string') return importOnce(imported, key, fromText)
  if (isBytes(key)) return fromBytes(key)
  const given: Partial<Signer & PlatformKey & Jwk & KeyPair> = Object(key)
  if (given.kty) return fromJwk(given)
  if (given.sign) return fromSigner(key as Signer)
  if (given.privateKey) return fromPair(key as KeyPair)
  return typeof given.type === 'string' ? fromPlatform(key as PlatformKey) : notPrivateKey()
}

export const publicHalf = (key: SigningKey): string =>
  key.publicKey ??
  invalidKey('This private key does not give its public key away: pass { privateKey, publicKey }')

/**
 * The public key of a private key in any form, as 43 characters of base64url.
 *
 * @example
 * const { privateKey, publicKey } = await generateKeyPair()
 * const isSame = (await publicKeyOf(privateKey)) === publicKey
 * isSame // true
 */
export async function publicKeyOf(privateKey: PrivateKey): Promise<string> {
  return publicHalf(await signingKey(privateKey))
}
