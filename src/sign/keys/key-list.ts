// A text with public keys in it, as people keep one: PEM blocks, SSH lines and bare keys, some of them retired.
import { compact, invalidKey } from './text.js'

/** A key in base64, with any header still before its 32 bytes. */
export interface ListedKey {
  base64: string
  isRevoked: boolean
}

/** Bare, or after the fixed header that SPKI or SSH puts before an Ed25519 key. */
const KEY = /^((MCowBQYDK2VwAyEA)?[\w+/-]{42}[AEIMQUYcgkosw048]=?|AAAAC3NzaC1lZDI1NTE5AAAAI[\w+/]{43})$/
const PEM_BLOCK = /-----BEGIN[^-]*-----([^-#]*)-----END[^-]*-----/g
const COMMENT = /(^|\s)#.*/gm
/** Other languages' comments. Each is put on one line, so that a key in it stands after an unknown word. */
const FOREIGN_COMMENT = /(?<!\S)(\/\*|<!--).*?(\*\/|-->|$)/gs
const BETWEEN_WORDS = /[\s"',[\]]+/
/** What may stand before a key without changing its meaning: its type, a host or a mail address. */
const LABEL = /^$|^ssh-ed25519$|^\w[\w.-]*[.@]\w/

const isKey = (word: string): boolean => KEY.test(word)

function keysOnLine(line: string): ListedKey[] {
  const words = line.split(BETWEEN_WORDS)
  const isRevoked = words.includes('@revoked')
  const unknown = words
    .slice(0, words.findLastIndex(isKey) + 1)
    .find((word) => !isKey(word) && !LABEL.test(word))
  if (unknown && !isRevoked)
    invalidKey(`Cannot tell if the key after "${unknown}" is trusted; # retires a key`)
  return words.filter(isKey).map((base64) => ({ base64, isRevoked }))
}

/** A list whose keys have all been commented out is empty, and not wrong. */
export const isOnlyComments = (text: string): boolean =>
  text.includes('#') && !text.replace(COMMENT, '').trim()

/** The keys that are not commented out. */
export const keysIn = (text: string): ListedKey[] =>
  (isKey(compact(text)) ? compact(text) : text)
    .replace(/\\[rn]/g, '\n')
    .replace(PEM_BLOCK, (_, body: string) => (isKey(compact(body)) ? `${compact(body)} ` : ''))
    .replace(COMMENT, '')
    .replace(FOREIGN_COMMENT, (comment) => comment.replace(/\s/g, ' '))
    .split(/[\r\n]/)
    .flatMap(keysOnLine)
