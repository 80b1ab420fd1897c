// The one place where bytes become text.
// A browser has the encodings' tables itself, and Node reads those of Chinese, Japanese and Korean when it needs them.
import {
  getBOMEncoding,
  legacyHookDecode,
  normalizeEncoding,
  TextDecoder,
} from '@exodus/bytes/encoding-browser.js'
import sniffHtml from 'html-encoding-sniffer'
import { HpurlError } from '../../base/error.js'
import { badDocument } from '../limits.js'

export interface DecodeHints {
  /** The user's choice, which only a BOM overrules. */
  encoding?: string | undefined
  /** A media type, for its `charset`. */
  type?: string | undefined
  /** Markup may declare its own encoding. */
  markup?: 'html' | 'xml' | undefined
}

export interface Decoded {
  text: string
  /** The Encoding Standard's name, in lower case. */
  encoding: string
}

/** The Encoding Standard's name for a label. */
export const encodingNamed = (label?: string | null): string | undefined =>
  normalizeEncoding(label ?? '') ?? undefined

/** What a BOM says, or the zero bytes of mostly Latin text in UTF-16 without one. It needs four bytes. */
export function evidentEncoding(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes
  const isWide = (third || fourth) && !first !== !second
  return getBOMEncoding(bytes) ?? (isWide ? (first ? 'utf-16le' : 'utf-16be') : undefined)
}

/** The name of the encoding that the user chose, if any. */
export function chosenEncoding(label: string | undefined): string | undefined {
  const encoding = encodingNamed(String(label))
  if (label === undefined || (encoding && encoding !== 'replacement')) return encoding
  throw new HpurlError(
    'INVALID_OPTION',
    `"${label}" is not an encoding; try utf-8, windows-1252 or shift_jis`,
  )
}

const XML_DECLARATION = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)/

function declaredEncoding(bytes: Uint8Array, { type = '', markup }: DecodeHints): string | undefined {
  const inHtml = () => sniffHtml(bytes, { defaultEncoding: null })
  const inXml = () => XML_DECLARATION.exec(legacyHookDecode(bytes.subarray(0, 1024), 'windows-1252'))?.[1]
  const inMarkup = markup && encodingNamed(markup === 'html' ? (inHtml() ?? inXml()) : (inXml() ?? inHtml()))
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return encodingNamed(/charset="?([\w:.-]+)/i.exec(type)?.[1]) ?? inMarkup?.replace(/utf-16../, 'utf-8')
}

/** What the bytes or the hints say that the encoding is. UTF-8 may yet prove wrong. */
export const statedEncoding = (bytes: Uint8Array, hints: DecodeHints): string =>
  evidentEncoding(bytes) ?? declaredEncoding(bytes, hints) ?? 'utf-8'

/** UTF-8, unless more of the text is broken than sound. "ß" before a quotation mark only looks like sound N'Ko. */
function guess(bytes: Uint8Array): Decoded {
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), encoding: 'utf-8' }
  } catch {
    const text = legacyHookDecode(bytes, 'utf-8')
    let broken = 0
    for (const [mark] of text.matchAll(/[^\0-\x7f\u07c0-\u07ff]/g)) broken += mark === '\ufffd' ? 1 : -1
    return broken > 0 ? decodeAs(bytes, 'windows-1252') : { text, encoding: 'utf-8' }
  }
}

const decodeAs = (bytes: Uint8Array, encoding: string): Decoded => ({
  text: legacyHookDecode(bytes, encoding),
  encoding: getBOMEncoding(bytes) ?? encoding,
})

/** A BOM decides, then the user, then a declaration. Other text is UTF-8, or Windows-1252 if it cannot be that. */
export function decode(bytes: Uint8Array, hints: DecodeHints = {}): Decoded {
  const chosen = chosenEncoding(hints.encoding)
  const encoding = chosen ?? statedEncoding(bytes, hints)
  return chosen || encoding !== 'utf-8' ? decodeAs(bytes, encoding) : guess(bytes)
}

/** One NUL may be a stray. */
export const isText = (decoded: string): boolean => !/\0.*\0/s.test(decoded.slice(0, 1024))

/** As `decode`, but it refuses a file that is not text. */
export function decodeText(bytes: Uint8Array, hints?: DecodeHints): Decoded {
  const decoded = decode(bytes, hints)
  if (!isText(decoded.text))
    badDocument('The document is binary or UTF-32, not text; save it as UTF-8, or give its type')
  return decoded
}
