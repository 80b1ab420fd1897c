// GitHub Flavored Markdown, "Autolinks (extension)", for addresses with a scheme.
import type { Span } from '../../../../locate/fold.js'
import { endOfMatch } from './characters.js'

const SCHEME = /(?<![A-Za-z\d])(?:https?|ftp)$/i
const LONGEST_SCHEME = 'https'.length
/** GitHub reads on to a space or `<`. The marks of CJK prose, which has no spaces, end an address here too. */
const REST = /:\/\/[^\s<`"\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f]+/y
/** In brackets, the address may be a link's text. */
const REST_IN_BRACKETS = /:\/\/[^\s<`"[\]\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f]+/y
const ASCII_HOST = /:\/\/[A-Za-z\d]/y
/** It takes milliseconds to compile, so it is tried second. */
const ANY_HOST = /:\/\/[\p{L}\p{N}]/uy
const PUNCTUATION = "?!.,:;*_~'>"
const OPENER_OF: Record<string, string> = { ')': '(', ']': '[', '}': '{' }

/** The address whose `://` is at an offset, without the punctuation of the sentence around it. */
export function bareLinkAt(text: string, colon: number, isInBrackets: boolean): Span | undefined {
  const scheme = SCHEME.exec(text.slice(Math.max(0, colon - LONGEST_SCHEME - 1), colon))?.[0]
  if (!scheme || (endOfMatch(ASCII_HOST, text, colon) < 0 && endOfMatch(ANY_HOST, text, colon) < 0))
    return undefined
  let end = endOfMatch(isInBrackets ? REST_IN_BRACKETS : REST, text, colon)
  if (end < 0) return undefined
  const whole = text.slice(colon, end)
  const unopened: Record<string, number> = {}
  for (; ; end--) {
    const last = text[end - 1] as string
    const opener = OPENER_OF[last]
    if (opener) {
      unopened[last] = (unopened[last] ?? whole.split(last).length - whole.split(opener).length + 1) - 1
      if (unopened[last] <= 0) break
    } else if (!PUNCTUATION.includes(last)) break
  }
  return { start: colon - scheme.length, end }
}
