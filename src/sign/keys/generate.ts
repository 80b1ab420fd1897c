import { importSigner } from '#ed25519'
import { toBase64url } from '../../base/base64url.js'
import { pemOf, pkcs8Of, SEED_BYTES } from './key-file.js'
import { compact, fromBase64, invalidKey, isBytes } from './text.js'

const HEX = /^([\da-f]{64}){1,2}$/i

const publicKeyOfSeed = async (seed: Uint8Array): Promise<string> =>
  (await importSigner(pkcs8Of(seed))).publicKey as string

/** RFC 8032, 5.1.5: 32 random bytes. WebKitGTK cannot import them if the first is zero, wherever they were drawn. */
function randomSeed(): Uint8Array {
  const seed = crypto.getRandomValues(new Uint8Array(SEED_BYTES))
  return seed[0] === 0 ? randomSeed() : seed
}

/**
 * A new Ed25519 key pair: the private key as PKCS #8 PEM, the public key as 43 characters of base64url.
 *
 * @example
 * const { privateKey, publicKey } = await generateKeyPair()
 */
export async function generateKeyPair(): Promise<{ privateKey: string; publicKey: string }> {
  const seed = randomSeed()
  return { privateKey: pemOf(seed), publicKey: await publicKeyOfSeed(seed) }
}

function bytesOf(seed: unknown): Uint8Array {
  if (isBytes(seed)) return new Uint8Array(seed)
  const text = typeof seed === 'string' ? compact(seed) : ''
  if (!HEX.test(text)) return fromBase64(text)
  return Uint8Array.from(text.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16))
}

/**
 * The private key, as PKCS #8 PEM, of a seed: 32 random bytes, as they are or in hexadecimal or base64.
 * The 64 bytes that libsodium and Go call a private key work too.
 *
 * @example
 * const privateKey = await privateKeyFromSeed('9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60')
 * await publicKeyOf(privateKey) // '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo'
 */
export async function privateKeyFromSeed(seed: string | Uint8Array | ArrayBuffer): Promise<string> {
  const bytes = bytesOf(seed)
  const [secret, rest] = [bytes.subarray(0, SEED_BYTES), bytes.subarray(SEED_BYTES)]
  const isSeed =
    secret.length === SEED_BYTES && (!rest.length || toBase64url(rest) === (await publicKeyOfSeed(secret)))
  return isSeed
    ? pemOf(secret)
    : invalidKey('Expected a seed: 32 random bytes, as they are or in hexadecimal or base64')
}
