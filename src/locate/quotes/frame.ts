// What a writer puts around a quote: a list's mark or `>` before it, and the number of a source after it.
import type { Span } from '../fold.js'
import { QUOTATION_MARK } from './wording.js'

/** `> 5` is a comparison, and `- 5` may be a negative number. */
const LEAD = /^\s*(?:(?:[*•]|[-+>](?! +\d)|\d{1,2}[.)])[ \t]+)+/
/** `argv[1]` is an index. */
const SOURCE_NUMBERS = /(?<=[\s.!?。'"’”»」])(?:\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\] ?){1,9}\.?$/
const NEIGHBOURHOOD = 8

export const withoutFrame = (quote: string): string =>
  quote.trimEnd().replace(LEAD, '').replace(SOURCE_NUMBERS, '').trim()

/** Then what stands outside the marks is surely the writer's. */
export const isInQuotationMarks = (quote: string): boolean =>
  QUOTATION_MARK.test(quote.charAt(0)) && QUOTATION_MARK.test(quote.slice(-2))

/** Whether the text has another sign or number where the quote has its frame, which then is a misquote. */
export function contradictsFrame(source: string, { start, end }: Span, quote: string): boolean {
  if (isInQuotationMarks(withoutFrame(quote))) return false
  const [before, after] = [
    source.slice(Math.max(0, start - NEIGHBOURHOOD), start),
    source.slice(end, end + NEIGHBOURHOOD),
  ]
  return (
    (LEAD.test(quote) && /(?:[-+<>=*/−]|(?<!\d)\d{1,2}[.)]) *$/.test(before)) ||
    (SOURCE_NUMBERS.test(quote.trimEnd()) && /^\.? *\[\d/.test(after))
  )
}
