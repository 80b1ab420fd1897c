// Finds a quote as a reader would copy it: by its letters and digits, and then by the gaps between them.
import { cursorOver, startsOf } from './cursor.js'
import { BLOCK_BREAK, type Folded, fold, type Span } from './fold.js'
import { compareGaps, marksAgree, withoutAccents, withoutBullets } from './gaps.js'
import { endOfLetter, lettersOf } from './letters.js'

export interface CopiedMatch extends Span {
  /** How many spaces the quote has put inside a word, or left out between two. */
  respaced: number
}

/** How much longer than the quote's own the punctuation at its edge may be in the text. */
const EDGE_SLACK = 8

const lettersOfText = new WeakMap<Folded, Folded>()

/** The gap before a letter. Letters of one ligature have none. */
const gapBefore = (letters: Folded, index: number): string =>
  letters.source.slice(endOfLetter(letters, index - 1), letters.origins[index])

/** How much of a gap, from its side next to the match, is the punctuation at the quote's edge. */
function edgeLength(gap: string, edge: string, side: 'before' | 'after'): number | undefined {
  for (let length = 0; length <= Math.min(gap.length, 2 * edge.length + EDGE_SLACK); length++) {
    const part = side === 'before' ? gap.slice(gap.length - length) : gap.slice(0, length)
    if (part.includes(BLOCK_BREAK)) break
    if (marksAgree(part, edge) || marksAgree(withoutAccents(part), withoutAccents(edge))) return length
  }
  const bare = withoutBullets(edge, gap)
  return bare === edge ? undefined : edgeLength(gap, bare, side)
}

/** Candidates overlap, so comparing them all could take quadratic time. This counts the characters left to read. */
interface Budget {
  left: number
}

function matchAt(text: Folded, at: number, quote: Folded, budget: Budget): CopiedMatch | undefined {
  const { length } = quote.units
  const letter = (index: number): string => String.fromCharCode(quote.units[index] as number)
  let respaced = 0
  for (let index = 1; index < length; index++) {
    const [inText, inQuote] = [gapBefore(text, at + index), gapBefore(quote, index)]
    budget.left -= inText === inQuote ? 1 : inText.length + inQuote.length
    if (inText.includes(BLOCK_BREAK)) return undefined
    const agreement = compareGaps(inText, inQuote, letter(index - 1), letter(index))
    if (agreement === 'different') return undefined
    if (agreement === 'respaced') respaced++
  }
  const [lead, tail] = [gapBefore(quote, 0), gapBefore(quote, length)]
  budget.left -= 1 + (lead.length + tail.length) ** 2
  if (budget.left < 0) return undefined
  const before = edgeLength(gapBefore(text, at), lead, 'before')
  const after = edgeLength(gapBefore(text, at + length), tail, 'after')
  if (before === undefined || after === undefined) return undefined
  return {
    start: (text.origins[at] as number) - before,
    end: endOfLetter(text, at + length - 1) + after,
    respaced,
  }
}

export function findCopied(folded: Folded, typed: string): CopiedMatch[] {
  const text = lettersOfText.get(folded) ?? lettersOf(folded)
  lettersOfText.set(folded, text)
  const quote = lettersOf(fold(typed.trim()))
  // Counting is far cheaper than comparing, so a quote that stands too often is refused by its letters.
  startsOf(cursorOver(text, quote.units))
  const cursor = cursorOver(text, quote.units)
  const budget = { left: 1e6 + text.source.length }
  const matches: CopiedMatch[] = []
  for (let at = cursor.next(0); at >= 0 && budget.left > 0; ) {
    const match = matchAt(text, at, quote, budget)
    if (match) matches.push(match)
    at = cursor.next(at + (match ? cursor.length : 1))
  }
  return matches
}
