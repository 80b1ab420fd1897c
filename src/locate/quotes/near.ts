// Passages that differ from a quote in some letters.
import type { Span } from '../fold.js'
import { cutQuote, type Quote, withEdges } from './edges.js'
import { type Hit, hitsIn } from './hits.js'
import { type Lettered, type LetterRun, spanOfRun, spell } from './lettered.js'
import { likelyRuns, type Sought } from './likely-runs.js'
import type { Match } from './match.js'
import type { Meter } from './same-letters.js'
import { toWholeWords } from './whole-words.js'
import { changesBetween, type Word, wordsIn } from './words.js'

/** A passage is a candidate if this share of the letters differs at most. */
const MAX_ERROR_SHARE = 1 / 2
const MAX_ERRORS = 1000
/** It is like the quote if no more than this share of its letters differs, or this share of its words. */
const LIKE = { letters: 1 / 4, words: 1 / 3 }
/** Letters also agree by chance. Where most of several words differ, they may differ only as slips of the hand do. */
const SLIPS = { fromWords: 3, words: 3 / 4, letters: 1 / 8 }
/** A quote this short may share no trigram with its passage, so the whole text is searched for it. */
const SHORT_QUOTE = 8
const SCAN_LENGTH = 4096
const MAX_HITS = 32
const WORK_PER_WORD = 10
/** How far from a passage's edge the quote's first or last word is looked for. */
const MARGIN = { words: 3, characters: 120 }
const SENTENCE_EDGE = /[.!?]\s|[。\u2029]|\n\s*\n/

export interface NearMatch extends Match {
  /** Whether a reader would take it for the quote, with nothing else to go by. */
  isLike: boolean
  /** How many words the quote has, and how many differ. */
  words: { all: number; changed: number }
}

/** It is not metered: its work is that of reading the text once. */
function scanForShort(text: Lettered, pattern: string): Hit[] {
  const hits: Hit[] = []
  const maxErrors = Math.floor(LIKE.letters * pattern.length)
  for (let from = 0; maxErrors > 0 && from < text.units.length && hits.length < MAX_HITS; from += SCAN_LENGTH)
    hits.push(
      ...hitsIn(text, { from, to: from + SCAN_LENGTH + 2 * SHORT_QUOTE }, pattern, maxErrors, () => {}),
    )
  return hits.slice(0, MAX_HITS)
}

const caseless = (words: Word[]): Word[] => words.map((word) => ({ ...word, key: word.key.toLowerCase() }))

/** How many of the words beyond the last common one belong to the passage. Both lists run outwards from it. */
function wordsBeyond(source: string, anchor: Word, inText: Word[], inQuote: Word[]): number {
  if (inQuote.length === 0) return 0
  const startsSentence = (word: Word, index: number): boolean => {
    const inner = inText[index - 1] ?? anchor
    return SENTENCE_EDGE.test(source.slice(Math.min(inner.end, word.end), Math.max(inner.start, word.start)))
  }
  const nearby = inText.slice(0, inQuote.length + MARGIN.words)
  const outermost = nearby.findIndex(({ key }) => key === inQuote.at(-1)?.key)
  if (outermost >= 0) return outermost + 1
  const edge = nearby.findIndex(startsSentence)
  return Math.min(inQuote.length, edge < 0 ? nearby.length : edge)
}

/** Letters cannot tell where a passage ends if its first or last word was changed. Words can. */
function alignWords(source: string, span: Span, quoted: Word[]): Span & { changed: number } {
  const offset = Math.max(0, span.start - MARGIN.characters)
  const around = caseless(wordsIn(source.slice(offset, span.end + MARGIN.characters), offset))
  const inside = around.filter(({ start, end }) => end > span.start && start < span.end)
  const changes = changesBetween(inside, quoted)
  const changedWords = new Set(changes.flatMap(({ inText, inQuote }) => [...inText, ...inQuote]))
  const isCommon = (word: Word): boolean => !changedWords.has(word)
  const [first, last] = [inside.find(isCommon), inside.findLast(isCommon)]
  if (!first || !last) return { ...span, changed: quoted.length }

  const [from, to] = [around.indexOf(first), around.indexOf(last) + 1]
  const [lead, tail] = [
    quoted.slice(0, quoted.findIndex(isCommon)),
    quoted.slice(quoted.findLastIndex(isCommon) + 1),
  ]
  const words = around.slice(
    from - wordsBeyond(source, first, around.slice(0, from).reverse(), lead.reverse()),
    to + wordsBeyond(source, last, around.slice(to), tail),
  )
  const changed = changesBetween(words, quoted).reduce(
    (sum, { inText, inQuote }) => sum + Math.max(inText.length, inQuote.length),
    0,
  )
  return { start: (words[0] as Word).start, end: (words.at(-1) as Word).end, changed }
}

function matchOf(text: Lettered, hit: Hit, quote: Quote, quoted: Word[]): NearMatch {
  const { source } = text
  const { changed, ...words } = alignWords(source, spanOfRun(text, hit), quoted)
  const { wording, ...passage } = withEdges(source, words, quote)
  const share = hit.errors / quote.letters.length
  const isChance =
    quoted.length >= SLIPS.fromWords && changed >= SLIPS.words * quoted.length && share > SLIPS.letters
  return {
    ...toWholeWords(source, passage),
    grade: 'near',
    wording,
    // Of two that are as close in letters, the one with fewer changed words comes first.
    similarity: 1 - share - changed / quote.letters.length / MAX_ERRORS,
    isLike: (share <= LIKE.letters && !isChance) || changed <= LIKE.words * quoted.length,
    words: { all: quoted.length, changed },
  }
}

export interface NearOptions {
  /** Only here. */
  within?: LetterRun
  /** The quote's letters with those that stood around it. */
  sought?: Sought
}

/** The candidates for a quote, of which the caller chooses. */
export function findNear(
  text: Lettered,
  typed: string,
  meter: Meter,
  { within, sought }: NearOptions = {},
): NearMatch[] {
  const quote = cutQuote(typed)
  const { letters } = quote
  if (letters.length === 0) return []
  const pattern = spell(letters)
  const maxErrors = Math.min(MAX_ERRORS, Math.floor(MAX_ERROR_SHARE * letters.length))
  const runs = within
    ? [within]
    : likelyRuns(text, sought ?? { letters, quote: { from: 0, to: letters.length } })
  const hits = runs.flatMap((run) => hitsIn(text, run, pattern, maxErrors, meter))
  if (!within && !sought && letters.length <= SHORT_QUOTE) hits.push(...scanForShort(text, pattern))

  const quoted = caseless(wordsIn(quote.core))
  const closest = hits.sort((a, b) => a.errors - b.errors).slice(0, MAX_HITS)
  // Without context to tell them apart, only those that may be the closest are worth aligning.
  const limit = sought ? Infinity : (closest[0]?.errors ?? 0) + letters.length / 8
  const aligned = closest.filter(({ errors }) => errors <= limit)
  for (const { errors } of aligned) meter(quoted.length * (WORK_PER_WORD + errors / 32))
  return aligned.map((hit) => matchOf(text, hit, quote, quoted))
}

/** A whole run as a candidate, however many of its letters differ: one long word may be most of a short quote. */
export function nearAt(text: Lettered, run: LetterRun, typed: string, meter: Meter): NearMatch {
  const quote = cutQuote(typed)
  const { length } = quote.letters
  const quoted = caseless(wordsIn(quote.core))
  const [hit] = hitsIn(text, run, spell(quote.letters), Math.min(MAX_ERRORS, length), meter)
  const errors = Math.min(length, hit ? hit.errors + (hit.from - run.from) + (run.to - hit.to) : length)
  meter(quoted.length * (WORK_PER_WORD + errors / 32))
  return matchOf(text, { ...run, errors }, quote, quoted)
}
