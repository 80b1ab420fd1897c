import { importSigner } from '#ed25519'
import { pkcs8Of } from './private-key.js'

/**
 * A new Ed25519 key pair: the private key as PKCS #8 PEM, the public key as 43 characters of base64url.
 *
 * @example
 * const { privateKey, publicKey } = await generateKeyPair()
 */
export async function generateKeyPair(): Promise<{ privateKey: string; publicKey: string }> {
  // RFC 8032, 5.1.5: the private key is 32 random bytes.
  const pkcs8 = pkcs8Of(crypto.getRandomValues(new Uint8Array(32)))
  return {
    privateKey: `-----BEGIN PRIVATE KEY-----\n${btoa(String.fromCharCode(...pkcs8))}\n-----END PRIVATE KEY-----\n`,
    publicKey: (await importSigner(pkcs8)).publicKey as string,
  }
}
