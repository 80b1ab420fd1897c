import { fromBase64url, toBase64url } from '../base/base64url.js'
import { HpurlError } from '../base/error.js'
import { toJson } from '../base/json.js'
import { MAX_LINK_LENGTH } from '../base/limit.js'
import { checkOptions } from '../base/options.js'
import { checkExpiry, type Expiry, expiryOf, type Time, toSeconds } from '../base/time.js'
import { fromUtf8, toUtf8 } from '../base/utf8.js'
import { importSealKey, type SealKey } from './key.js'

const VERSION = 's'
const IV_LENGTH = 12
const TAG_LENGTH = 16
const SEAL_OPTIONS = ['context', 'expiresIn', 'expiresAt']
/** One object may serve both calls. */
const UNSEAL_OPTIONS = [...SEAL_OPTIONS, 'now']

interface Context {
  /** What the value is for, such as `'password-reset'`. It only opens under the same context. */
  context?: string | undefined
}

/**
 * How to seal.
 *
 * @example
 * const options: SealOptions = { context: 'password-reset', expiresIn: '15m' }
 */
export interface SealOptions extends Context, Expiry {}

/**
 * How to unseal.
 *
 * @example
 * const options: UnsealOptions = { context: 'password-reset' }
 */
export interface UnsealOptions extends Context {
  /** The time to compare the expiry with. */
  now?: Time | undefined
}

function additionalData(context: unknown = ''): Uint8Array<ArrayBuffer> {
  if (typeof context === 'string' && context.isWellFormed()) return toUtf8(`hpurl/seal:${VERSION}:${context}`)
  throw new HpurlError('INVALID_OPTION', 'A context is well-formed text')
}

function checkLength(length: number): void {
  if (length > MAX_LINK_LENGTH)
    throw new HpurlError('TOO_LARGE', 'The sealed value is over 2 MiB, more than a link holds')
}

/**
 * Encrypts any JSON value with AES-256-GCM, as URL-safe text.
 *
 * @example
 * const text = await seal({ user: 7 }, generateSealKey(), { context: 'reset', expiresIn: '15m' })
 */
export async function seal(value: unknown, key: SealKey, options?: SealOptions): Promise<string> {
  const cryptoKey = await importSealKey(key, 'encrypt')
  checkOptions(options, SEAL_OPTIONS)
  const expiry = expiryOf(options ?? {})
  const plaintext = toUtf8(`{"v":${toJson(value)}${expiry === undefined ? '' : `,"exp":${expiry}`}}`)
  const bytes = new Uint8Array(IV_LENGTH + plaintext.length + TAG_LENGTH)
  checkLength(1 + Math.ceil(bytes.length / 0.75))
  const iv = crypto.getRandomValues(bytes.subarray(0, IV_LENGTH))
  const algorithm = { name: 'AES-GCM', iv, additionalData: additionalData(options?.context) }
  bytes.set(new Uint8Array(await crypto.subtle.encrypt(algorithm, cryptoKey, plaintext)), IV_LENGTH)
  return VERSION + toBase64url(bytes)
}

async function open(
  text: string,
  key: CryptoKey,
  data: BufferSource,
): Promise<{ v: unknown; exp?: number } | undefined> {
  try {
    const bytes = fromBase64url(text.slice(1))
    const algorithm = { name: 'AES-GCM', iv: bytes.subarray(0, IV_LENGTH), additionalData: data }
    return JSON.parse(fromUtf8(await crypto.subtle.decrypt(algorithm, key, bytes.subarray(IV_LENGTH))))
  } catch {
    return undefined
  }
}

/**
 * The value that `seal` was given. With a list of keys, any of them may open it.
 *
 * @example
 * const key = generateSealKey()
 * await unseal(await seal({ user: 7 }, key), key) // { user: 7 }
 */
export async function unseal(
  text: string,
  keys: SealKey | readonly SealKey[],
  options?: UnsealOptions,
): Promise<unknown> {
  const cryptoKeys = await Promise.all([keys].flat().map((key) => importSealKey(key, 'decrypt')))
  if (cryptoKeys.length === 0) throw new HpurlError('INVALID_KEY', 'The list of keys is empty')
  checkOptions(options, UNSEAL_OPTIONS)
  const data = additionalData(options?.context)
  const now = toSeconds(options?.now)
  if (typeof text === 'string' && text[0] === VERSION) {
    checkLength(text.length)
    for (const key of cryptoKeys) {
      const opened = await open(text, key, data)
      if (!opened) continue
      checkExpiry(opened.exp, now)
      return opened.v
    }
  }
  // One answer for every cause, so that it tells a forger nothing.
  throw new HpurlError(
    'UNSEAL_FAILED',
    'Cannot unseal: the value is cut or altered, or the key, context or version is another',
  )
}
