import { badDocument } from './limits.js'

const DECLARATION = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)|<meta\s[^>]*charset\s*=\s*["']?([\w:.-]+)/i

/** The Encoding Standard's name for a label. */
export function encodingNamed(label: string | undefined): string | undefined {
  try {
    return label ? new TextDecoder(label).encoding : undefined
  } catch {
    return undefined
  }
}

/** What a BOM says, or the zero bytes of mostly Latin text in UTF-16 without one. */
export function evidentEncoding(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8'
  if (first === 0xff && second === 0xfe) return 'utf-16le'
  if (first === 0xfe && second === 0xff) return 'utf-16be'
  if (first && second === 0 && fourth !== undefined && (third || fourth)) return 'utf-16le'
  return first === 0 && second && (third || fourth) ? 'utf-16be' : undefined
}

// Streaming, because Node 20 otherwise reads Windows-1252 as Latin-1, and so that a head may end mid-character.
function decodeAs(encoding: string, bytes: Uint8Array, partial: boolean, fatal = false): string {
  const decoder = new TextDecoder(encoding, { fatal })
  // Streaming UTF-8 takes several times the memory, so a head is cut after its last ASCII character.
  if (encoding === 'utf-8')
    return decoder.decode(partial ? bytes.subarray(0, bytes.findLastIndex((byte) => byte < 128) + 1) : bytes)
  return decoder.decode(bytes, { stream: true }) + (partial ? '' : decoder.decode())
}

interface Hints {
  type: string | undefined
  isMarkup: boolean
  partial: boolean
}

/** A BOM decides, then a declared encoding. Undeclared text is UTF-8, or Windows-1252 if it cannot be that. */
export function decode(
  bytes: Uint8Array,
  { type, isMarkup, partial }: Hints,
): { text: string; encoding: string } {
  const [, inXml, inHtml] =
    (isMarkup && DECLARATION.exec(decodeAs('windows-1252', bytes.subarray(0, 1024), true))) || []
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  const declared = encodingNamed(inXml ?? inHtml)?.replace(/utf-16../, 'utf-8')
  let encoding =
    evidentEncoding(bytes) ??
    encodingNamed(/charset="?([\w:.-]+)/i.exec(type ?? '')?.[1]) ??
    declared ??
    'utf-8'
  let text = decodeAs(encoding, bytes, partial)
  // Without one good multi-byte character, bad ones are another encoding and not damage.
  if (encoding === 'utf-8' && text.includes('\ufffd') && !/[^\0-\x7f\ufffd]/.test(text)) {
    try {
      decodeAs(encoding, bytes, partial, true)
    } catch {
      encoding = 'windows-1252'
      text = decodeAs(encoding, bytes, partial)
    }
  }
  // One NUL may be a stray.
  if (/\0.*\0/s.test(text.slice(0, 1024)))
    badDocument('The document is binary or UTF-32, not text; save it as UTF-8, or give its type')
  return { text, encoding }
}
