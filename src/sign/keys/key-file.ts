// The files that hold an Ed25519 private key. Each wraps the same 32 random bytes, the seed.
import { fromBase64, invalidKey } from './text.js'

export const SEED_BYTES = 32

/** RFC 8410, 7: the DER before the seed. */
const PKCS8_HEADER = 'MC4CAQAwBQYDK2VwBCIEIA'

// Both patterns read one character for each byte.
/** A sequence of either version, the object identifier of Ed25519, and the seed as an octet string. */
const SEED_IN_PKCS8 = /^0.{1,2}\x02\x01[\0\x01]0\x05\x06\x03\+ep\x04"\x04 (?<seed>.{32})/s
/** OpenSSH's PROTOCOL.key: the type and the public key, then 64 bytes that are the seed and the public key again. */
const SEED_IN_OPENSSH = /ssh-ed25519\0{3}\x20(?<publicKey>.{32})\0{3}\x40(?<seed>.{32})\k<publicKey>/s
const UNENCRYPTED_OPENSSH = 'openssh-key-v1\0\0\0\0\x04none'

const SEED_TEXT = /^([\w+/-]{43}=?|[\w+/-]{86}(==)?|([\da-f]{64}){1,2})$/i
const FILE_NAME = /(\.(key|pem|jwk|json)|id_ed25519)$/i
const EXPECTED = 'Expected an Ed25519 private key'
const HOW_TO_MAKE = 'make one with `hpurl keygen` or `openssl genpkey -algorithm ed25519`'

export const pkcs8Of = (seed: Iterable<number>): Uint8Array<ArrayBuffer> =>
  new Uint8Array([...fromBase64(PKCS8_HEADER), ...seed])

export const pemOf = (seed: Uint8Array): string =>
  `-----BEGIN PRIVATE KEY-----\n${btoa(String.fromCharCode(...pkcs8Of(seed)))}\n-----END PRIVATE KEY-----\n`

export function notPrivateKey(what?: string): never {
  invalidKey(
    `${EXPECTED}${what ? `, not ${what}` : ' as PKCS #8 PEM, an OpenSSH key or a JWK'}; ${HOW_TO_MAKE}`,
  )
}

/** Nothing tells the two apart, and signing with a public key as the seed would let anyone sign. */
export function notBareSeed(): never {
  invalidKey(`${EXPECTED}, not a bare seed or a public key; privateKeyFromSeed(seed) makes a key of a seed`)
}

/** The start of the PEM block with this label, in whole groups of base64, as one character for each byte. */
function contentsOf(pem: string, label: string): string {
  return atob(new RegExp(`-BEGIN${label}-+((?:[A-Za-z\\d+/]{4}){1,256})`).exec(pem)?.[1] ?? '')
}

function describe(pem: string, openssh: string): string | undefined {
  if (openssh && !openssh.startsWith(UNENCRYPTED_OPENSSH))
    return 'one under a passphrase (`ssh-keygen -p` removes it)'
  if (pem.includes('ENCRYPTED')) return 'one under a passphrase (`openssl pkey` removes it)'
  if (/PUBLICKEY|ssh-ed25519/.test(pem)) return 'a public key'
  if (/BEGINRSA|hkiG9w0BAQEF/.test(pem) || openssh.includes('ssh-rsa')) return 'an RSA key'
  if (FILE_NAME.test(pem)) return "a file's name (pass what the file holds)"
  return pem.includes('PRIVATEKEY') ? 'a damaged key or one of another algorithm' : undefined
}

/** Takes a key file's text without its white space. */
export function seedIn(pem: string): Uint8Array {
  const openssh = contentsOf(pem, 'OPENSSHPRIVATEKEY')
  const match = SEED_IN_PKCS8.exec(contentsOf(pem, 'PRIVATEKEY')) ?? SEED_IN_OPENSSH.exec(openssh)
  const seed = match?.groups?.seed
  if (seed) return Uint8Array.from(seed, (byte) => byte.charCodeAt(0))
  return SEED_TEXT.test(pem) ? notBareSeed() : notPrivateKey(describe(pem, openssh))
}
