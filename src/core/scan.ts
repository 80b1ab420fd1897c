import { formDecode } from './decode.js'
import { endOf, find } from './link.js'

/**
 * Hands each parameter to `visit`, with the range of its raw text, until `visit` returns true.
 * `sought` holds the keys of interest, run together: a key whose first letter is not in it may be skipped.
 * The empty key's first letter is `=`.
 *
 * One pass over the characters finds the separators and notices whether anything needs decoding, which beats
 * `indexOf` on short pairs. Once a pair proves long, escaped or unwanted, `indexOf` takes over.
 * `charCodeAt` comes from a literal: looked up on `text`, V8 stops inlining it after a few kinds of string.
 */
export function scan<Result>(
  text: string,
  result: Result,
  visit: (result: Result, key: string, value: string, start: number, end: number) => unknown,
  sought?: string,
  end = endOf(text),
): Result {
  const AMPERSAND = 38
  const PLUS = 43
  const EQUALS = 61
  const FIRST_SURROGATE = 0xd800
  const SHORT_PAIR = 28

  for (let at = find(text, '?', find(text, '#', 0, end), end); ++at < end; ) {
    const start = at
    let equals = 0
    let code = ''.charCodeAt.call(text, at)
    if (sought && code > PLUS && code < FIRST_SURROGATE && !sought.includes(text[at] as string)) {
      at = find(text, '&', at, end)
      continue
    }
    for (; at < end && at < start + SHORT_PAIR; at++) {
      code = ''.charCodeAt.call(text, at)
      if (!(code > PLUS && code < FIRST_SURROGATE)) break
      if (code === EQUALS) equals ||= at
    }
    const plain = code === AMPERSAND || at === end
    if (!plain) at = find(text, '&', at, end)

    // In a slice, so that the search for `=` ends with this pair.
    const keyEnd = equals || find(text.slice(0, at), '=', start, at)
    const key = equals ? text.slice(start, keyEnd) : formDecode(text.slice(start, keyEnd))
    const value = text.slice(keyEnd + 1, at)
    if ((key || keyEnd < at) && visit(result, key, plain ? value : formDecode(value), start, at)) break
  }
  return result
}
