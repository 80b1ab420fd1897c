import { formDecode } from './decode.js'
import { find } from './link.js'

/** A bit for the key's first letter. Letters share bits, so a clear bit proves a difference and a set one nothing. */
export const initialBit = (key: string): number => 1 << ''.charCodeAt.call(key, 0)

/**
 * Hands each parameter of a trimmed link to `visit`, with the range of its raw text, until `visit` returns true.
 * `sought` has the `initialBit` of each key of interest; other pairs may be skipped. `at` is the place of the `?`.
 *
 * One pass over the characters finds the separators and notices whether anything needs decoding, which beats
 * `indexOf` on short pairs. Once a pair proves long, escaped or unwanted, `indexOf` takes over.
 * `charCodeAt` comes from a literal: looked up on `text`, V8 stops inlining it after a few kinds of string.
 */
export function scan(
  text: string,
  visit: (key: string, value: string, start: number, end: number) => unknown,
  sought = -1,
  at = find(text, '?', find(text, '#', 0)),
): void {
  const AMPERSAND = 38
  const PLUS = 43
  const EQUALS = 61
  const FIRST_SURROGATE = 0xd800
  const SHORT_PAIR = 28

  while (++at < text.length) {
    const start = at
    let equals = 0
    let code = ''.charCodeAt.call(text, at)
    if (~sought & (1 << code) && code > EQUALS && code < FIRST_SURROGATE) {
      at = find(text, '&', at)
    } else {
      for (; at < text.length && at < start + SHORT_PAIR; at++) {
        code = ''.charCodeAt.call(text, at)
        if (!(code > PLUS && code < FIRST_SURROGATE)) break
        if (code === EQUALS) equals ||= at
      }
      const plain = code === AMPERSAND || at === text.length
      if (!plain) at = find(text, '&', at)

      // In a slice, so that the search for `=` ends with this pair.
      const keyEnd = equals || find(text.slice(0, at), '=', start)
      const key = equals ? text.slice(start, keyEnd) : formDecode(text.slice(start, keyEnd))
      const value = text.slice(keyEnd + 1, at)
      if ((key || keyEnd < at) && visit(key, plain ? value : formDecode(value), start, at)) return
    }
  }
}
