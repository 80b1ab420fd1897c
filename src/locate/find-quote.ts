import { cursorFor, startsOf } from './cursor.js'
import { type Folded, type Span, spanOf } from './fold.js'
import { isWordBoundary } from './word-boundary.js'

export interface QuoteMatch extends Span {
  /** Lower is better: 0 for the same spelling in whole words, 3 for another spelling inside a word. */
  distance: number
}

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim()

export function findQuote(text: Folded, quote: string): QuoteMatch[] {
  const cursor = cursorFor(text, quote)
  const spelling = squeeze(quote)
  return startsOf(cursor).map((at) => {
    const { start, end } = spanOf(text, at, at + cursor.length)
    const whole = isWordBoundary(text.source, start) && isWordBoundary(text.source, end)
    return {
      start,
      end,
      distance: (squeeze(text.source.slice(start, end)) === spelling ? 0 : 2) + (whole ? 0 : 1),
    }
  })
}
