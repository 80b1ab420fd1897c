// The LiveURLs project, and its Web Marker variant.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count } from '../convention.js'
import { escapeText } from '../escape.js'

export interface LiveUrl {
  kind: 'liveurl'
  /** The selection's first word, cut to five characters. */
  word: string
  length: number
  /** Hexadecimal, possibly negative. */
  checksum: string
  /** Web Marker's form, which starts with the length of the rest. */
  webMarker: boolean
}

function parseBody(body: string, webMarker: boolean): LiveUrl | undefined {
  if (!/^[1-5]/.test(body)) return undefined
  // The first digit delimits the word, which may itself end in digits.
  const wordEnd = 1 + Number(body[0])
  const [, digits, checksum] = /^(\d+)\+(-?[\da-f]{1,8})$/i.exec(body.slice(wordEnd)) ?? []
  if (!digits || !checksum) return undefined
  return {
    kind: 'liveurl',
    word: body.slice(1, wordEnd),
    length: count(digits),
    checksum: checksum.toLowerCase(),
    webMarker,
  }
}

/**
 * Reads either form of a LiveURL.
 *
 * @example
 * parseLiveUrl('2A112+1f') // { kind: 'liveurl', word: 'A1', length: 12, checksum: '1f', webMarker: false }
 */
export function parseLiveUrl(fragment: string): LiveUrl | undefined {
  checkFragment(fragment)
  const text = percentDecode(fragment)
  const hasLength = Number(`0x${text.slice(0, 2)}`) === text.length - 2
  return (hasLength ? parseBody(text.slice(2), true) : undefined) ?? parseBody(text, false)
}

/**
 * Writes a LiveURL.
 *
 * @example
 * formatLiveUrl({ kind: 'liveurl', word: 'A1', length: 12, checksum: '1f', webMarker: true }) // '082A112+1f'
 */
export function formatLiveUrl(reading: LiveUrl): string {
  const { word, length, checksum, webMarker } = withFields(reading, 'word')
  const body = `${word.length}${word}${length}+${checksum}`
  return escapeText(webMarker ? body.length.toString(16).padStart(2, '0') + body : body)
}

export const liveUrl: Convention<LiveUrl> = {
  kind: 'liveurl',
  parse: parseLiveUrl,
  format: formatLiveUrl,
  describe: ({ word, length }) => `A passage of ${length} characters that begins "${word}"`,
}
