// Structural types, so that users need neither the DOM's declarations nor Node's.

/** A `CryptoKey` or a `KeyObject`. */
export interface PlatformKey {
  readonly type: string
}

export interface Jwk {
  kty?: string | undefined
  crv?: string | undefined
  x?: string | undefined
  d?: string | undefined
  use?: string | undefined
  key_ops?: readonly string[] | undefined
}

/**
 * Signs with a key that lives elsewhere, such as in a key service.
 *
 * @example
 * declare const service: { publicKey: string; sign(bytes: Uint8Array): Promise<Uint8Array> }
 * const signer: Signer = { publicKey: service.publicKey, sign: (bytes) => service.sign(bytes) }
 */
export interface Signer {
  publicKey: PublicKey
  /** The 64 bytes of the Ed25519 signature. */
  sign(message: Uint8Array): Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>
  /** The seconds that one signature may take. 10 by default. */
  timeoutSeconds?: number | undefined
}

/**
 * Checks signatures with an Ed25519 implementation of your choice.
 *
 * @example
 * declare const check: (message: Uint8Array, signature: Uint8Array) => boolean
 * const verifier: Verifier = { publicKey: '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo', verify: check }
 */
export interface Verifier {
  publicKey: PublicKey
  /** Only `true` counts as a good signature. */
  verify(message: Uint8Array, signature: Uint8Array): boolean | Promise<boolean>
}

/**
 * Base64 text, SPKI as PEM or DER, `ssh-ed25519` lines, a JWK, a file's bytes, 32 bytes, a `CryptoKey` or a `KeyObject`.
 *
 * @example
 * const key: PublicKey = '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo'
 */
export type PublicKey = string | Uint8Array | ArrayBuffer | Jwk | PlatformKey

/**
 * The keys that a link may be signed by: one, a list or a JWK set.
 *
 * @example
 * const { publicKey } = await generateKeyPair()
 * const trusted: TrustedKeys = [publicKey, '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo']
 */
export type TrustedKeys = PublicKey | Verifier | { keys: readonly Jwk[] } | readonly TrustedKeys[]

/**
 * PKCS #8 PEM or an OpenSSH key, as text or bytes, a JWK, a `CryptoKey`, a `KeyObject`, a pair of keys, or a signer.
 *
 * @example
 * const key: PrivateKey = (await generateKeyPair()).privateKey
 */
export type PrivateKey =
  | string
  | Uint8Array
  | ArrayBuffer
  | Jwk
  | PlatformKey
  | Signer
  | { privateKey: PrivateKey; publicKey: PublicKey }

/** Takes the signature in base64url. Only `true` counts. */
export type CheckSignature = (message: string, signature: string) => boolean | Promise<boolean>

/** What every form of public key becomes. */
export interface TrustedKey {
  /** The key in base64url. */
  text: string
  check: CheckSignature
}

/** What every form of private key becomes. */
export interface SigningKey {
  /** Unknown for a key that cannot be exported. */
  publicKey: string | undefined
  /** The caller's word for the public half, where we could not confirm it. */
  claimed?: TrustedKey | undefined
  sign(message: string): Promise<string>
}
