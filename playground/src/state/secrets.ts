// What may not be written into this page's address, which the browser keeps in its history.
import { hideTokens } from 'hpurl/fragments'

/** Stands in the address for what was left out. `hideTokens` writes the same. */
export const HIDDEN = '(hidden)'
const MAX_KEPT_LENGTH = 200_000
const SHORTEST_SECRET = 20

const PRIVATE_KEY_SHAPES = [
  /-----(BEGIN|END)[ +A-Z\d]*PRIVATE[ +]KEY/,
  // How the bodies of an Ed25519 PEM and of an OpenSSH key start.
  /M[CF].CAQ[AE]wBQYDK2Vw|b3BlbnNzaC1rZXk/,
]
const JWK_PRIVATE_PART = /\bd\\?["']?[\s+]*:[\s+]*\\?["'][\w-]{43}/
const JWK_TYPE = /\b(kty|crv)\b/

const known = new Set<string>()

/** A sealing key has no shape to tell it by, so the page remembers those that it has seen. */
export function rememberSecret(text: string): void {
  const lines = text.split('\n').map((line) => line.trim())
  for (const line of lines) if (line.length >= SHORTEST_SECRET && !line.startsWith('-----')) known.add(line)
}

/** Undoes ASCII escapes, also those of a link inside a link. */
const unescaped = (text: string): string =>
  text.replace(/%(?:25)*([0-7][\da-f])/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))

export function holdsKey(text: string): boolean {
  const plain = unescaped(text)
  return (
    PRIVATE_KEY_SHAPES.some((shape) => shape.test(plain)) ||
    (JWK_PRIVATE_PART.test(plain) && JWK_TYPE.test(plain)) ||
    [...known].some((key) => plain.includes(key))
  )
}

const isTooLong = (text: string): boolean => encodeURIComponent(text.toWellFormed()).length > MAX_KEPT_LENGTH

/** A sealing key that stands alone looks like a public key, so it can be told only where none belongs. */
const isSecret = (text: string, name: string): boolean =>
  holdsKey(text) || (name !== 'publicKey' && /^[\w-]{43}$/.test(text.trim()))

export const forAddress = (text: string, name: string): string =>
  isSecret(text, name) || isTooLong(text) ? HIDDEN : hideTokens(text).toWellFormed()

/** Whether a text came back from the address without its secret. */
export const isIncomplete = (text: string): boolean =>
  text.startsWith(HIDDEN) || /token=\(hidden\)/.test(text)

/** What the reader should know of a text that a reload has changed, or would. */
export function keepingNote(text: string, name: string): string {
  const lostOnReload = 'is kept out of this page’s address, and a reload will not bring it back.'
  if (text === HIDDEN) return 'What stood here was secret or very long, and was not kept. Paste it again.'
  if (isIncomplete(text))
    return `This is not the whole link: the token’s value was not kept, and reads ${HIDDEN}. Paste the link again.`
  if (isSecret(text, name)) return `This seems to hold a private or sealing key, so it ${lostOnReload}`
  if (isTooLong(text)) return `This is very long, so it ${lostOnReload}`
  return hideTokens(text) === text ? '' : `A token may be a secret, so its value ${lostOnReload}`
}
