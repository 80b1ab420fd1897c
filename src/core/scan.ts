import { codeAt, find } from './characters.js'
import { decodeRange } from './decode.js'

/** Gets a pair and the range of its raw text. It returns `true` to end the scan. */
type Visitor = (key: string, value: string, start: number, end: number) => unknown

/** Bits for a key's first and last letter. Letters share bits, so a clear bit proves a difference and a set one nothing. */
export const letterBits = (key: string): number => (1 << codeAt(key, 0)) | (1 << codeAt(key, key.length - 1))

const lacks = (letters: number, code: number): boolean => !(letters & (1 << code))

/** The place of the `?` before a link's parameters, or the end of the link. */
export const questionMarkOf = (link: string): number => find(link, '?', find(link, '#', 0))

/**
 * Hands each parameter of a trimmed link to `visit`. Gives the value at which that ended the scan, or `null`.
 * `letters` has the `letterBits` of each key of interest; other pairs may be passed over. By default all bits are set.
 */
export function scan(link: string, visit: Visitor, letters = -1): string | null {
  const AMPERSAND = 0x26
  const PLUS = 0x2b
  const EQUALS = 0x3d
  // Past this length, `indexOf` finds the end of a pair sooner than a loop does.
  const SHORT_PAIR = 28

  const text = link.toWellFormed()
  for (let start = questionMarkOf(text) + 1, end = 0; start < text.length; start = end + 1) {
    let code = codeAt(text, start)
    if (code > EQUALS && lacks(letters, code)) {
      end = find(text, '&', start)
      continue
    }

    // Every character above `+` decodes to itself, so a short pair of those needs only this one pass.
    let equals = 0
    for (end = start; end < text.length && end < start + SHORT_PAIR; end++) {
      code = ''.charCodeAt.call(text, end)
      if (code <= PLUS) break
      if (code === EQUALS) equals ||= end
    }
    const isPlain = code === AMPERSAND || end === text.length
    if (!isPlain) end = find(text, '&', end)
    if (equals > start && lacks(letters, codeAt(text, equals - 1))) continue

    // In a slice, so that the search for `=` ends with this pair.
    const keyEnd = equals || find(text.slice(0, end), '=', start)
    const key = equals ? text.slice(start, keyEnd) : decodeRange(text, start, keyEnd)
    const value = isPlain ? text.slice(keyEnd + 1, end) : decodeRange(text, keyEnd + 1, end)
    if ((key || keyEnd < end) && visit(key, value, start, end)) return value
  }
  return null
}
