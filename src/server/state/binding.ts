// A link is bound to some state by a keyed digest of it, so that the link gives nothing of that state away.
import { importHmac } from '#hmac'
import { fromBase64url } from '../../base/base64url.js'
import { invalidOption } from '../../base/options.js'
import { toUtf8 } from '../../base/utf8.js'
import { importSealKey, type SealKey } from '../../seal/key.js'
import { invalidKey } from '../../sign/keys/text.js'
import type { Hmac } from './hmac-web.js'

type Text = string | null | undefined

/**
 * What `boundTo` gives: text, or a list of texts. With `undefined` or `null` among them, no link is good.
 *
 * @example
 * const state: BoundState = ['$argon2id$v=19$…', 'ann@example.com']
 */
export type BoundState = Text | readonly Text[]

export interface Binding {
  /** The `_state` of a new link, or `undefined` if there is no state. */
  digestOf(state: BoundState, nonce: string): Promise<string | undefined>
  matches(state: BoundState, nonce: string, digest: string): Promise<boolean>
}

const DIGEST_DIGITS = 32
const KEY_LABEL = 'hpurl/state'

async function bytesOf(secret: SealKey): Promise<Uint8Array<ArrayBuffer>> {
  const key = await importSealKey(secret, 'encrypt')
  if (typeof secret === 'string') return fromBase64url(secret.trim())
  if (secret instanceof Uint8Array) return new Uint8Array(secret)
  if (!key.extractable)
    invalidKey('No key can be derived from this secret; give its text, or make it extractable')
  return new Uint8Array(await crypto.subtle.exportKey('raw', key))
}

/** Under a key of its own, so that one secret may also seal values. */
async function hmacOf(secret: SealKey): Promise<Hmac> {
  const source = await crypto.subtle.importKey('raw', await bytesOf(secret), 'HKDF', false, ['deriveBits'])
  const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: toUtf8(KEY_LABEL) }
  return importHmac(new Uint8Array(await crypto.subtle.deriveBits(hkdf, source, 256)))
}

function textsOf(state: BoundState): string[] | undefined {
  const texts: readonly unknown[] = Array.isArray(state) ? state : [state]
  if (texts.some((text) => text === undefined || text === null)) return undefined
  if (texts.length && texts.every((text) => typeof text === 'string')) return texts as string[]
  invalidOption('boundTo must give text, a list of texts, or undefined; write a number or a date as text')
}

/** A netstring. With the length first, no text can run into the next. */
const framed = (text: string): string =>
  `${/^[ -~]*$/.test(text) ? text.length : toUtf8(text).length}:${text},`

/** The first secret binds new links, and any of them may have bound an older one. */
export function bindingOf(secrets: readonly SealKey[], purpose = ''): Binding {
  let imported: Promise<Hmac[]> | undefined
  const hmacs = (): Promise<Hmac[]> => (imported ??= Promise.all(secrets.map(hmacOf)))

  async function digest(hmac: Hmac, texts: string[], nonce: string): Promise<string> {
    return (await hmac([purpose, nonce, ...texts].map(framed).join(''))).slice(0, DIGEST_DIGITS)
  }

  return {
    async digestOf(state, nonce) {
      const texts = textsOf(state)
      const [newest] = await hmacs()
      return texts && newest && digest(newest, texts, nonce)
    },
    async matches(state, nonce, given) {
      const texts = textsOf(state)
      // The given digest is signed, so its holder cannot vary it to learn anything from the time that this takes.
      for (const hmac of await hmacs()) if (texts && (await digest(hmac, texts, nonce)) === given) return true
      return false
    },
  }
}
