// The search goes by letters. This adds the punctuation that a quote has before its first and after its last.
import { fold, type Span } from '../fold.js'
import { marksAgree } from '../gaps.js'
import { lettersOf } from '../letters.js'
import { spanOfRun } from './lettered.js'
import { BLOCK_MARK, QUOTATION_MARK } from './wording.js'

/** A quote, cut at its first and last letter. */
export interface Quote {
  lead: string
  core: string
  tail: string
  letters: Uint16Array
}

interface Edge {
  /** How many characters of the text belong to the passage. */
  length: number
  /** The quote's edge, without the marks that a writer puts around any quote. */
  kept: string
}

const MARK = /\.{3}|-{2,3}|``|''|[^\s\p{Cf}\p{VS}\u0085]/gu
const STOP = /^[.,。]$/
const MAX_ADDED_MARKS = 4
/** Room for the indentation between two marks. */
const CHARACTERS_PER_MARK = 80

export function cutQuote(quote: string): Quote {
  const letters = lettersOf(fold(quote))
  const { units } = letters
  const { start, end } = units.length
    ? spanOfRun(letters, { from: 0, to: units.length })
    : { start: 0, end: 0 }
  return {
    lead: quote.slice(0, start),
    core: quote.slice(start, end),
    tail: quote.slice(end),
    letters: units,
  }
}

const reversed = (text: string): string => [...text].reverse().join('')
const endsOfMarks = (gap: string): number[] =>
  [...gap.matchAll(MARK)].map(({ 0: mark, index }) => index + mark.length)
const unified = (marks: string): string => marks.replace(new RegExp(`${QUOTATION_MARK.source}+`, 'g'), "'")

/** Both gaps are given from the letter outwards. */
function matchEdge(inText: string, inQuote: string, mayBeAdded: (mark: string) => boolean): Edge {
  const [textEnds, quoteEnds] = [endsOfMarks(inText), endsOfMarks(inQuote)]
  for (let count = quoteEnds.length; ; count--) {
    const kept = inQuote.slice(0, quoteEnds[count - 1] ?? 0)
    const part = inText.slice(0, textEnds[count - 1] ?? 0)
    const outermost = kept.slice(quoteEnds[count - 2] ?? 0).trim()
    const isOptional = count > 0 && quoteEnds.length - count < MAX_ADDED_MARKS && mayBeAdded(outermost)
    // A quotation mark past a space belongs to the next sentence.
    const isOthers = isOptional && /\s/.test(part) && !/\s/.test(kept)
    if (!isOthers && marksAgree(unified(part), unified(kept))) return { length: part.length, kept }
    if (!isOptional) return { length: 0, kept }
  }
}

/** The passage around these letters that answers to the quote's edges, and the quote without added marks. */
export function withEdges(source: string, { start, end }: Span, quote: Quote): Span & { wording: string } {
  const { lead, core, tail } = quote
  const gapOf = (text: string): string => /^(?:[^\p{L}\p{N}]|[ʰ-˿])*/u.exec(text)?.[0] ?? ''
  const before = gapOf(reversed(source.slice(Math.max(0, start - CHARACTERS_PER_MARK * lead.length), start)))
  const after = gapOf(source.slice(end, end + CHARACTERS_PER_MARK * tail.length))
  const isQuotationMark = (mark: string): boolean => QUOTATION_MARK.test(mark)
  // A full stop would turn a question into a statement.
  const isQuestion = /^\s?[?？]/.test(after)
  const first = matchEdge(before, reversed(lead), isQuotationMark)
  const last = matchEdge(after, tail, (mark) => isQuotationMark(mark) || (STOP.test(mark) && !isQuestion))
  const lacksBlock = lead.includes(BLOCK_MARK) && !/[\r\n\u2029]/.test(before) && before.length < start
  return {
    start: start - first.length,
    end: end + last.length,
    // A bullet where no block starts stays in the quote as a mark that the text lacks.
    wording: (lacksBlock ? '⁃' : '') + reversed(first.kept) + core + last.kept,
  }
}
