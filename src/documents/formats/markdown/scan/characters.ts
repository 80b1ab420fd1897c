// The scanner compares character codes, which is several times as fast as comparing strings.
export const TAB = 0x09
export const NEWLINE = 0x0a
export const RETURN = 0x0d
export const SPACE = 0x20
export const BANG = 0x21
export const HASH = 0x23
export const OPEN_PAREN = 0x28
export const CLOSE_PAREN = 0x29
export const STAR = 0x2a
export const PLUS = 0x2b
export const DASH = 0x2d
export const COLON = 0x3a
export const LESS = 0x3c
export const EQUALS = 0x3d
export const GREATER = 0x3e
export const OPEN_BRACKET = 0x5b
export const BACKSLASH = 0x5c
export const CLOSE_BRACKET = 0x5d
export const UNDERSCORE = 0x5f
export const BACKTICK = 0x60
export const OPEN_BRACE = 0x7b
export const PIPE = 0x7c
export const TILDE = 0x7e

export const isWhitespace = (code: number): boolean =>
  code === SPACE || code === NEWLINE || code === TAB || code === RETURN

/** The first offset from `at` on that holds no whitespace. */
export function skipWhitespace(text: string, at: number): number {
  let end = at
  while (end < text.length && isWhitespace(text.charCodeAt(end))) end++
  return end
}

/** Where the text between two offsets ends, without its trailing whitespace. */
export function trimmedEnd(text: string, start: number, end: number): number {
  let at = end
  while (at > start && isWhitespace(text.charCodeAt(at - 1))) at--
  return at
}

/** Where the match of a sticky or global pattern ends, or -1. It builds no list of groups. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : -1
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}
