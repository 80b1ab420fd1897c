import { cursorFor, startsOf } from './cursor.js'
import { findCopied } from './find-copied.js'
import { type Folded, type Span, spanOf } from './fold.js'
import { isWordBoundary } from './word-boundary.js'

export interface Citable extends Span {
  /** Lower is better: 0 for the same spelling in whole words, and otherwise a sum of `DISTANCE`. */
  distance: number
}

export interface CitableOptions {
  /** The text's spaces were guessed from where its glyphs stand, as a PDF's are. */
  guessedSpaces?: boolean
}

const DISTANCE = { insideWord: 1, otherSpelling: 2, otherGaps: 4, respacedWord: 4 }
/** A short quote with other spaces is other words: "now here" is not "nowhere". */
const CHARACTERS_PER_GUESS = 12

export const isVerbatim = (distance: number): boolean => distance < DISTANCE.otherGaps

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim()
const letters = (text: string): string => text.normalize('NFKC').replace(/[^\p{L}\p{N}]/gu, '')

function ranked({ source }: Folded, { start, end }: Span, isSameSpelling: boolean, more = 0): Citable {
  const isWhole = isWordBoundary(source, start) && isWordBoundary(source, end)
  const distance = (isWhole ? 0 : DISTANCE.insideWord) + (isSameSpelling ? 0 : DISTANCE.otherSpelling) + more
  return { start, end, distance }
}

/** Where a quote stands but for case, accents and the kind of whitespace. A browser's search finds the same. */
export function findVerbatim(text: Folded, quote: string): Citable[] {
  const cursor = cursorFor(text, quote)
  const spelling = squeeze(quote)
  return startsOf(cursor).map((at) => {
    const span = spanOf(text, at, at + cursor.length)
    return ranked(text, span, squeeze(text.source.slice(span.start, span.end)) === spelling)
  })
}

/** Where a quote stands across line-end hyphens and loose accents, or with other dashes, quotes and spacing. */
function findLoosely(text: Folded, quote: string, { guessedSpaces }: CitableOptions = {}): Citable[] {
  const spelling = letters(quote)
  const guesses = guessedSpaces ? spelling.length / CHARACTERS_PER_GUESS : 0
  return findCopied(text, quote)
    .filter(({ respaced }) => respaced <= guesses)
    .map((match) =>
      ranked(
        text,
        match,
        letters(text.source.slice(match.start, match.end)) === spelling,
        DISTANCE.otherGaps + match.respaced * DISTANCE.respacedWord,
      ),
    )
}

/** The places where a quote stands verbatim, or else those where it stands as a reader would copy it. */
export function findCitable(text: Folded, quote: string, options?: CitableOptions): Citable[] {
  const verbatim = findVerbatim(text, quote)
  return verbatim.length ? verbatim : findLoosely(text, quote, options)
}
