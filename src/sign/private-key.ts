import { importSigner } from '#ed25519'
import { HpurlError, reasonOf } from '../base/error.js'
import { decodeShort, encodeShort } from '../base/key-bytes.js'
import { toUtf8 } from '../base/utf8.js'
import { compact, importOnce, invalidKey, parseJwk } from './key-text.js'
import type { Jwk, PlatformKey, Signer, SigningKey } from './key-types.js'
import { trustedKeys } from './public-key.js'

/** The DER before the 32-byte seed in an Ed25519 PKCS #8 file, and the part that says which algorithm. */
const PKCS8_HEADER = 'MC4CAQAwBQYDK2VwBCIEIA'
const SEED_IN_PKCS8 = /^0.{1,2}\x02\x01[\0\x01]0\x05\x06\x03\+ep\x04"\x04 (.{32})/s

const EXPECTED = 'Expected an Ed25519 private key'
const HOW_TO_MAKE = 'make one with `hpurl keygen` or `openssl genpkey -algorithm ed25519`'

const imported = new Map<string, Promise<SigningKey>>()
const platformKeys = new WeakMap<PlatformKey, Promise<SigningKey>>()

export const pkcs8Of = (seed: Iterable<number>): Uint8Array<ArrayBuffer> =>
  new Uint8Array([...decodeShort(PKCS8_HEADER), ...seed])

function refuse(what: string | undefined): never {
  invalidKey(
    what ? `${EXPECTED}, not ${what}; ${HOW_TO_MAKE}` : `${EXPECTED} as PKCS #8 PEM or a JWK; ${HOW_TO_MAKE}`,
  )
}

function describeText(text: string): string | undefined {
  if (/PUBLICKEY|ssh-ed25519|^[\w-]{43}$/.test(text)) return 'a public key'
  if (text.includes('ENCRYPTED')) return 'one under a passphrase (`openssl pkey` removes it)'
  if (text.includes('OPENSSH')) return "one in OpenSSH's format"
  if (/BEGINRSA|hkiG9w0BAQEF/.test(text)) return 'an RSA key'
  return text.includes('PRIVATEKEY') ? 'a damaged key or one of another algorithm' : undefined
}

async function fromText(text: string): Promise<SigningKey> {
  const jwk = parseJwk(text)
  if (jwk) return signingKey(jwk)
  const pem = compact(text)
  const body = /-BEGINPRIVATEKEY-+((?:[A-Za-z\d+/]{4}){16,64})/.exec(pem)?.[1] ?? ''
  const seed = SEED_IN_PKCS8.exec(atob(body))?.[1] ?? refuse(describeText(pem))
  return importSigner(pkcs8Of(Array.from(seed, (byte) => byte.charCodeAt(0))))
}

async function fromJwk({ kty, crv, d }: Jwk): Promise<SigningKey> {
  if (crv !== 'Ed25519') refuse(kty === 'RSA' ? 'an RSA key' : 'a key of another algorithm')
  if (d === undefined) refuse('a public key')
  if (typeof d !== 'string' || !/^[\w-]{43}$/.test(d)) refuse('a JWK whose "d" is damaged')
  return importOnce(imported, `jwk:${d}`, () => importSigner(pkcs8Of(decodeShort(d))))
}

async function signWith(signer: Signer, message: string): Promise<string> {
  try {
    const signature = new Uint8Array(await signer.sign(toUtf8(message)))
    if (signature.length !== 64) throw new Error(`it gave ${signature.length} bytes, not 64`)
    return encodeShort(signature)
  } catch (cause) {
    throw new HpurlError('SIGNER_FAILED', `The signer failed: ${reasonOf(cause)}`, { cause })
  }
}

function fromPlatform(
  key: PlatformKey & { algorithm?: { name: string }; asymmetricKeyType?: string },
): Promise<SigningKey> {
  const algorithm = key.algorithm?.name ?? key.asymmetricKeyType ?? ''
  if (key.type !== 'private') refuse(`a ${key.type} key`)
  if (!/^ed25519$/i.test(algorithm))
    refuse(/rsa/i.test(algorithm) ? 'an RSA key' : 'a key of another algorithm')
  const signer = platformKeys.get(key) ?? importSigner(key)
  platformKeys.set(key, signer)
  return signer
}

/** Every form of private key. */
export const signingKey = (key: unknown): Promise<SigningKey> =>
  typeof key === 'string' ? importOnce(imported, key, fromText) : fromObject(key)

async function fromObject(key: unknown): Promise<SigningKey> {
  // A key file that was read without an encoding.
  if (key instanceof Uint8Array) return signingKey(new TextDecoder().decode(key))
  const given: Partial<Signer & PlatformKey & Jwk & { privateKey: unknown }> = Object(key)
  if (given.kty) return fromJwk(given)
  if (given.sign || given.privateKey) {
    const publicKey = (await trustedKeys(given.publicKey))[0]?.[0]
    if (given.sign) return { publicKey, sign: (message) => signWith(key as Signer, message) }
    return { ...(await signingKey(given.privateKey)), publicKey }
  }
  return given.type ? fromPlatform(key as PlatformKey) : refuse(undefined)
}
