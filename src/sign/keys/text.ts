// Keys as people paste and save them.
import { fromBase64url } from '../../base/base64url.js'
import { HpurlError } from '../../base/error.js'

/** Keeps a server with a key per tenant from growing without end. */
const MOST_KEYS_KEPT = 1000

export function invalidKey(problem: string): never {
  throw new HpurlError('INVALID_KEY', problem)
}

/** Removes what pasting adds: line ends, a BOM, and `\n` spelled out in an environment variable. */
export const compact = (text: string): string => text.replace(/\s|\\[rn]/g, '')

/** Reads either alphabet, padded or not. Damaged text gives no bytes. */
export function fromBase64(text: string): Uint8Array {
  try {
    return fromBase64url(text.replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, ''))
  } catch {
    return new Uint8Array()
  }
}

export const isBytes = (key: unknown): key is Uint8Array | ArrayBuffer =>
  ArrayBuffer.isView(key) || key instanceof ArrayBuffer

/** Imports each key text once, also for calls that start together. */
export function importOnce<Key>(imported: Map<string, Key>, text: string, load: (text: string) => Key): Key {
  if (imported.size >= MOST_KEYS_KEPT) imported.clear()
  if (!imported.has(text)) imported.set(text, load(text))
  return imported.get(text) as Key
}

/** The JWK or JWK set that a text holds, if it is JSON. */
export function parseJwk(text: string): object | undefined {
  try {
    if (/^\s*{/.test(text)) return JSON.parse(text.trim())
  } catch {
    // JSON's own message would quote the key.
  }
  return undefined
}
