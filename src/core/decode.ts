// `decodeURIComponent` throws on a bad escape, which costs as much as reading a hundred links.
import { codeAt } from './characters.js'

/** On long text, `includes` for each character is many times faster than a loop or a regular expression. */
const isPlainText = (text: string): boolean => ![...'%+\t\n\r'].some((mark) => text.includes(mark))

/** Negative for all but a hexadecimal digit. */
function hexValue(code: number): number {
  const lowerCase = code | 0x20
  if (code >= 0x30 && code <= 0x39) return code - 0x30
  return lowerCase >= 0x61 && lowerCase <= 0x66 ? lowerCase - 0x61 + 10 : -1
}

/** The byte that `%XX` spells at this place. Negative if there is no such escape. */
function byteAt(text: string, at: number): number {
  const PERCENT = 0x25
  if (at + 2 >= text.length || codeAt(text, at) !== PERCENT) return -1
  return (hexValue(codeAt(text, at + 1)) << 4) | hexValue(codeAt(text, at + 2))
}

/** The Encoding Standard's "UTF-8 decoder", for one character whose first escape ends at `end`. */
function characterFrom(lead: number, text: string, end: number): { codePoint: number; end: number } {
  const REPLACEMENT = 0xfffd
  if (lead < 0xc2 || lead > 0xf4) return { codePoint: lead < 0x80 ? lead : REPLACEMENT, end }
  let missing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3
  let codePoint = lead & (0x3f >> missing)
  // The second byte's range rules out overlong forms, surrogates and all past U+10FFFF.
  let lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80
  let highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf
  for (; missing > 0; missing--, end += 3) {
    const byte = byteAt(text, end)
    if (byte < lowest || byte > highest) return { codePoint: REPLACEMENT, end }
    codePoint = (codePoint << 6) | (byte & 0x3f)
    lowest = 0x80
    highest = 0xbf
  }
  return { codePoint, end }
}

/** `formDecode` for a range of a well-formed text. Reading in place is faster than reading a slice. */
export function decodeRange(text: string, start: number, end: number): string {
  const TAB = 0x09
  const LINE_FEED = 0x0a
  const RETURN = 0x0d
  const PLUS = 0x2b
  const LONG_TEXT = 100

  if (end - start > LONG_TEXT && isPlainText(text.slice(start, end))) return text.slice(start, end)
  let decoded = ''
  let copied = start
  for (let at = start; at < end; at = Math.max(at + 1, copied)) {
    const code = ''.charCodeAt.call(text, at)
    if (code > PLUS) continue
    const lead = byteAt(text, at)
    if (lead >= 0) {
      const character = characterFrom(lead, text, at + 3)
      if (copied < at) decoded += text.slice(copied, at)
      decoded += String.fromCodePoint(character.codePoint)
      copied = character.end
    } else if (code === PLUS) {
      decoded += `${text.slice(copied, at)} `
      copied = at + 1
    } else if (code === TAB || code === LINE_FEED || code === RETURN) {
      // The URL parser drops these before anything is decoded, even from within an escape.
      return formDecode(text.slice(start, end).replace(/[\t\n\r]/g, ''))
    }
  }
  return decoded + text.slice(copied, end)
}

/** A key or value as `URL` and then `URLSearchParams` would deliver it. A stray `%` stays; bad UTF-8 is U+FFFD. */
export const formDecode = (text: string): string => decodeRange(text.toWellFormed(), 0, text.length)

/** As `formDecode`, outside form encoding, where `+` is itself. */
export const percentDecode = (text: string): string =>
  formDecode(text.replace(/[+\t\n\r]/g, encodeURIComponent))
