// The places that have a quote's letters and digits, each graded by all that the search passed over.
import { HpurlError } from '../../base/error.js'
import { cursorOver } from '../cursor.js'
import type { Folded, Span } from '../fold.js'
import { cutQuote, type Quote, withEdges } from './edges.js'
import { type LetterRun, spanOfRun } from './lettered.js'
import type { Grade, Match } from './match.js'
import { toWholeWords } from './whole-words.js'
import { isSameCharacters, isSameWords } from './wording.js'

/** How many characters one quote may have compared: about a second's work. */
const MAX_WORK = 3_000_000
const WORK_PER_PLACE = 60
const PRECEDING_LENGTH = 40

/** Counts the work on one quote, and refuses it when that is too much. */
export type Meter = (characters: number) => void

export function workMeter(): Meter {
  let work = 0
  return (characters) => {
    work += characters
    if (work > MAX_WORK)
      throw new HpurlError('TOO_LARGE', 'The words stand too many times to compare; quote more')
  }
}

function graded(source: string, span: Span, typed: string, wording: string): Match {
  const whole = toWholeWords(source, span)
  const passage = source.slice(span.start, span.end)
  const gradeOf = (): Grade => {
    if (whole.start < span.start || whole.end > span.end) return 'near'
    if (isSameCharacters(passage, typed)) return 'exact'
    const preceding = source.slice(Math.max(0, span.start - PRECEDING_LENGTH), span.start)
    return isSameWords(passage, wording, preceding) ? 'loose' : 'near'
  }
  const similarity = passage.length / (whole.end - whole.start)
  return { ...whole, grade: gradeOf(), wording, similarity }
}

/** A quote of symbols alone is sought as it is. */
function findSymbols(source: string, quote: string, meter: Meter): Match[] {
  const matches: Match[] = []
  for (let start = source.indexOf(quote); quote && start >= 0; start = source.indexOf(quote, start + 1)) {
    meter(WORK_PER_PLACE + quote.length)
    matches.push(graded(source, { start, end: start + quote.length }, quote, quote))
  }
  return matches
}

function spansOf(text: Folded, { letters }: Quote, meter: Meter, within?: LetterRun): Span[] {
  const { source, units, origins } = text
  const part = within
    ? { source, units: units.subarray(within.from, within.to), origins: origins.subarray(within.from) }
    : text
  const cursor = cursorOver(part, letters)
  const spans: Span[] = []
  for (let at = cursor.next(0); at >= 0; at = cursor.next(at + 1)) {
    meter(3)
    spans.push(spanOfRun(part, { from: at, to: at + letters.length }))
  }
  return spans
}

/** Past this many places, those inside a word are not graded unless there are no others. */
const MANY_PLACES = 1000

export function findSameLetters(text: Folded, typed: string, meter: Meter, within?: LetterRun): Match[] {
  const { source } = text
  const quote = cutQuote(typed)
  if (quote.letters.length === 0) return within ? [] : findSymbols(source, typed.trim(), meter)
  const all = spansOf(text, quote, meter, within)
  const isInsideWord = (at: number): boolean => at > 0 && /^\w\w/.test(source.slice(at - 1, at + 1))
  const whole =
    all.length > MANY_PLACES
      ? all.filter(({ start, end }) => !isInsideWord(start) && !isInsideWord(end))
      : all
  const spans = whole.length ? whole : all
  for (const { start, end } of spans) meter(WORK_PER_PLACE + Math.max(typed.length, (end - start) / 8))
  return spans.map((span) => {
    const { wording, ...passage } = withEdges(source, span, quote)
    return graded(source, passage, typed, wording)
  })
}
