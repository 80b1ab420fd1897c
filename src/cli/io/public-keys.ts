import { requireKeys, trustedKeys } from '../../sign/keys/public-key.js'
import { readKey, readSecret } from './keys.js'

/** The keys of each `--key`, or else of the environment. One file may revoke the key of another. */
export async function readTrustedKeys(given: string[] | undefined): Promise<string[]> {
  const texts = given
    ? await Promise.all(given.map((key) => readKey(key, trustedKeys)))
    : [await readSecret(undefined, 'HPURL_PUBLIC_KEY', trustedKeys)]
  return (await requireKeys(texts)).map(({ text }) => text)
}
