import { HpurlError } from '../base/error.js'

export function invalidKey(problem: string): never {
  throw new HpurlError('INVALID_KEY', problem)
}

/** Removes what pasting adds: line ends, a BOM, and `\n` spelled out in an environment variable. */
export function compact(text: string): string {
  return text.replace(/\s|\\[rn]/g, '')
}

/**
 * Imports each key text once, also for calls that start together.
 * The bound keeps a server with a key per tenant from growing without end.
 */
export function importOnce<Key>(imported: Map<string, Key>, text: string, load: (text: string) => Key): Key {
  if (imported.size > 999) imported.clear()
  if (!imported.get(text)) imported.set(text, load(text))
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
