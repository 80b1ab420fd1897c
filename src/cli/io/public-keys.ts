import { requireKeys } from '../../sign/keys/public-key.js'
import { readKey, readSecret } from './keys.js'

/** A file may hold several bare keys, one a line, which the library takes as a list. */
function keysIn(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line && line[0] !== '#')
  return lines.length && lines.every((line) => /^([\w-]{43}$|ssh-ed25519 )/.test(line)) ? lines : [text]
}

const check = async (text: string): Promise<unknown> => requireKeys(keysIn(text))

/** The keys of each `--key`, or else of the environment. */
export async function readTrustedKeys(given: string[] | undefined): Promise<string[]> {
  if (!given) return keysIn(await readSecret(undefined, 'HPURL_PUBLIC_KEY', check))
  return (await Promise.all(given.map((key) => readKey(key, check)))).flatMap(keysIn)
}
