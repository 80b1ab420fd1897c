import { HpurlError } from '../../base/error.js'
import { decodeText } from '../../documents/source/decode.js'
import { Failure } from '../failure.js'
import { readBytes } from './files.js'

const MAX_KEY_FILE = 1024 * 1024
/** A key given in place of a path must not end up in a "no such file" message. */
const KEY_ITSELF = /^[\w-]{43}$|^[\w+/-]{43,}=$|-----BEGIN|^\s*\{|^ssh-\S+ /
/** How the DER of an Ed25519 public key starts, in base64. */
const SPKI_HEADER = 'MCowBQYDK2VwAyEA'

async function readKeyFile(path: string): Promise<string> {
  const bytes = await readBytes(path, MAX_KEY_FILE)
  const base64 = bytes.toString('base64')
  return base64.startsWith(SPKI_HEADER) ? base64 : decodeText(bytes).text
}

/** The text of a key, checked by `check` so that a bad one is reported once and by its file's name. */
export async function readKey(keyOrFile: string, check: (text: string) => Promise<unknown>): Promise<string> {
  const isKey = KEY_ITSELF.test(keyOrFile)
  try {
    const text = isKey ? keyOrFile : await readKeyFile(keyOrFile)
    await check(text)
    return text
  } catch (error) {
    if (isKey || !(error instanceof HpurlError)) throw error
    const reason = error.code === 'INVALID_KEY' ? error.message : 'Not a key file: it is binary or too large'
    throw new HpurlError('INVALID_KEY', `${keyOrFile}: ${reason}`)
  }
}

/** The key from `--key`, or else from the environment. */
export async function readSecret(
  given: string | undefined,
  variable: string,
  check: (text: string) => Promise<unknown>,
): Promise<string> {
  if (given !== undefined) return readKey(given, check)
  const text = process.env[variable]
  if (!text) throw new Failure(`No key: give --key FILE, or set ${variable}`)
  await check(text)
  return text
}
