// What a result says of its passage: the words, the selector, and the differences from the quote.
import { readable } from '../../locate/flatten.js'
import type { Span } from '../../locate/fold.js'
import type { Match } from '../../locate/quotes/match.js'
import { BLOCK_MARK } from '../../locate/quotes/wording.js'
import { changesBetween, wordsAndMarksIn } from '../../locate/quotes/words.js'
import { UNSEEN } from '../../locate/ruby.js'
import type { Difference, FoundQuote } from './types.js'

/** The first is Hypothesis's. A longer one is taken where it does not tell the passage from a copy. */
const CONTEXT_LENGTHS = [32, 64, 128, 256, 512, 1024]
/** Room for the indentation and the excluded elements between the characters of a context. */
const SOURCE_PER_CHARACTER = 64

const shown = (text: string): string => readable(text.replaceAll(UNSEEN, ''))

/** As `shown`, but a space at either end stays. */
const shownWithEnds = (text: string): string => shown(`|${text}|`).slice(1, -1)

export const textOf = (source: string, { start, end }: Span): string => shown(source.slice(start, end))

/** `isUnique` tells whether a selector has only one place. */
export function selectorOf(
  source: string,
  span: Span,
  isUnique: (selector: FoundQuote['selector']) => boolean,
): FoundQuote['selector'] {
  const selectorWith = (length: number): FoundQuote['selector'] => {
    const reach = length * SOURCE_PER_CHARACTER
    const before = shownWithEnds(source.slice(Math.max(0, span.start - reach), span.start)).trimStart()
    const after = shownWithEnds(source.slice(span.end, span.end + reach)).trimEnd()
    return {
      type: 'TextQuoteSelector',
      exact: textOf(source, span),
      prefix: before.slice(-length).replace(/^\p{Cs}/u, ''),
      suffix: after.slice(0, length).replace(/\p{Cs}$/u, ''),
    }
  }
  const length = CONTEXT_LENGTHS.find((length) => isUnique(selectorWith(length)))
  return selectorWith(length ?? (CONTEXT_LENGTHS[0] as number))
}

export function differencesOf(source: string, match: Match): Difference[] {
  const { grade, wording, omitted = [] } = match
  if (grade !== 'near') {
    return omitted.flatMap((span) => {
      const end = textOf(source, { start: match.start, end: span.end }).length
      const { length } = textOf(source, span)
      return length ? { start: end - length, end, quoted: '…' } : []
    })
  }
  const words = wordsAndMarksIn(textOf(source, match))
  return changesBetween(words, wordsAndMarksIn(wording)).map(({ at, inText, inQuote }) => {
    const start = inText[0]?.start ?? words[at - 1]?.end ?? 0
    const quoted = wording.slice(inQuote[0]?.start ?? 0, inQuote.at(-1)?.end ?? 0).replaceAll(BLOCK_MARK, '')
    return { start, end: inText.at(-1)?.end ?? start, quoted }
  })
}
