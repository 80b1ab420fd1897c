// `decodeURIComponent` throws on a bad escape, which costs as much as reading a hundred links.
// The helpers are constants, since V8 checks at each call that a declared function has not been replaced.

/** On long text, `includes` for each character is many times faster than a loop or a regular expression. */
const isPlainText = (text: string): boolean => ![...'%+\t\n\r'].some((mark) => text.includes(mark))

const HEX_VALUES = /* @__PURE__ */ Array.from({ length: 128 }, (_, code) => {
  const value = Number.parseInt(String.fromCodePoint(code), 16)
  return value >= 0 ? value : -1
})

/** Negative for all but a hexadecimal digit. */
const hexAt = (text: string, at: number): number => HEX_VALUES[''.charCodeAt.call(text, at)] ?? -1

/** The byte that `%XX` spells at this place. Negative if there is no such escape. */
const byteAt = (text: string, at: number): number => {
  const PERCENT = 0x25
  if (at + 2 >= text.length || ''.charCodeAt.call(text, at) !== PERCENT) return -1
  return (hexAt(text, at + 1) << 4) | hexAt(text, at + 2)
}

/** Whether two bytes begin an overlong form, a surrogate, or a code point past U+10FFFF. */
const isForbidden = (lead: number, second: number): boolean =>
  lead === (second < 0xa0 ? 0xe0 : 0xed) || lead === (second < 0x90 ? 0xf0 : 0xf4)

/** `formDecode` for a range of a well-formed text. Reading in place is faster than reading a slice. */
export function decodeRange(text: string, start: number, end: number): string {
  const TAB = 0x09
  const LINE_FEED = 0x0a
  const RETURN = 0x0d
  const SPACE = 0x20
  const PLUS = 0x2b
  const REPLACEMENT = 0xfffd
  const LONG_TEXT = 100

  if (end - start > LONG_TEXT && isPlainText(text.slice(start, end))) return text.slice(start, end)
  let decoded = ''
  let copied = start
  for (let at = start; at < end; at = Math.max(at + 1, copied)) {
    const code = ''.charCodeAt.call(text, at)
    if (code > PLUS) continue
    const lead = code === PLUS ? SPACE : byteAt(text, at)
    if (lead >= 0) {
      decoded += text.slice(copied, at)
      copied = at + (code === PLUS ? 1 : 3)
      // The Encoding Standard's "UTF-8 decoder", for one character. A byte that cannot lead leaves some missing.
      const canLead = lead >= 0xc2 && lead <= 0xf4
      let missing = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3
      let codePoint = lead & (0x7f >> missing)
      for (; missing > 0 && canLead; missing--, copied += 3) {
        const byte = byteAt(text, copied)
        if (byte < 0x80 || byte > 0xbf || (copied === at + 3 && isForbidden(lead, byte))) break
        codePoint = (codePoint << 6) | (byte & 0x3f)
      }
      decoded += String.fromCodePoint(missing > 0 ? REPLACEMENT : codePoint)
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
