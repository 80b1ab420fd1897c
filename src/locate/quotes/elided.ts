// A quote with ellipses: its parts, in order and near each other.
import { HpurlError } from '../../base/error.js'
import { countBelow, type Span } from '../fold.js'
import { hasNegation, widenedTo, withSense } from './cut-off.js'
import { type Lettered, type LetterRun, lettersIn, runOfSpan } from './lettered.js'
import { bestOf, type Match, rankOf } from './match.js'
import { findNear } from './near.js'
import { findSameLetters, type Meter } from './same-letters.js'

/** How many characters one ellipsis may stand for. */
const MAX_OMITTED = 1000
const MAX_PARTS = 20
/** How many places of one part are tried with a near search for the others. */
const MAX_NEAR_CHAINS = 20
const ELLIPSIS =
  /[[(（［【〔] ?(?:…+|\.{3}|\. \. \.|[中前後省]?略) ?[\])）］】〕]|…+中略…+|[…⋯‥]+|[・･]{3,}|\.{3}(?!\.)|\. \. \.(?! \.)/
/** To leave out a negation and little else is to reverse the sentence, whatever its clauses are. */
const SHORT_OMISSION = 24

/** The parts of a quote, if it has an ellipsis. */
export function partsOf(quote: string): string[] | undefined {
  const pieces = quote.split(ELLIPSIS)
  if (pieces.length === 1) return undefined
  const parts = pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece)).map((part) => part.trim())
  if (parts.length > MAX_PARTS) throw new HpurlError('TOO_LARGE', `The quote has over ${MAX_PARTS} parts`)
  return parts.length ? parts : undefined
}

type PartFinder = (part: string, within?: LetterRun) => Match[]

/** The part's best place after or before its neighbour, and of those the nearest. */
function beside(
  text: Lettered,
  neighbour: Match,
  side: 'after' | 'before',
  part: string,
  find: PartFinder,
): Match | undefined {
  const { from, to } = runOfSpan(text, neighbour)
  const { length } = lettersIn(part)
  const within =
    side === 'after'
      ? { from: to, to: countBelow(text.origins, neighbour.end + MAX_OMITTED) + length }
      : { from: Math.max(0, countBelow(text.origins, neighbour.start - MAX_OMITTED) - length), to: from }
  const places = find(part, within).filter(({ start, end }) =>
    side === 'after' ? start >= neighbour.end : end <= neighbour.start,
  )
  const faithful = places.filter(({ grade }) => grade !== 'near')
  return (faithful.length ? faithful : bestOf(places)).at(side === 'after' ? 0 : -1)
}

function chainFrom(text: Lettered, parts: string[], at: number, anchor: Match, find: PartFinder): Match[] {
  const chain = [anchor]
  for (const part of parts.slice(at + 1)) {
    const next = beside(text, chain.at(-1) as Match, 'after', part, find)
    if (!next) return []
    chain.push(next)
  }
  for (const part of parts.slice(0, at).reverse()) {
    const previous = beside(text, chain[0] as Match, 'before', part, find)
    if (!previous) return []
    chain.unshift(previous)
  }
  return chain
}

function matchOf({ source }: Lettered, chain: Match[]): Match {
  const omitted = chain
    .slice(1)
    .map(({ start }, index) => ({ start: (chain[index] as Match).end, end: start }))
  const senses = chain.map((part) => withSense(source, part))
  // The words that govern a part may also stand in another part.
  const hidesSense = ({ start, end }: Span, index: number): boolean => {
    const [sensedEnd, sensedStart] = [(senses[index] as Span).end, (senses[index + 1] as Span).start]
    return (
      (sensedEnd > start && sensedEnd <= end) ||
      (sensedStart >= start && sensedStart < end) ||
      (end - start <= SHORT_OMISSION && hasNegation(source.slice(start, end)))
    )
  }
  const isTrue = chain.every(({ grade }) => grade !== 'near') && !omitted.some(hidesSense)
  const match: Match = {
    start: (chain[0] as Match).start,
    end: (chain.at(-1) as Match).end,
    grade: isTrue ? 'elided' : 'near',
    wording: chain.map(({ wording }) => wording).join(' … '),
    similarity: isTrue ? 1 : Math.min(...chain.map(({ similarity }) => similarity)),
    ...(isTrue && { omitted }),
  }
  return widenedTo(source, match, {
    start: Math.min(...senses.map(({ start }) => start)),
    end: Math.max(...senses.map(({ end }) => end)),
  })
}

/** Of passages that overlap, the shortest: it has the parts nearest to each other. */
function tightest(matches: Match[]): Match[] {
  const kept: Match[] = []
  for (const match of matches.toSorted((a, b) => a.start - b.start)) {
    const last = kept.at(-1)
    if (!last || last.end <= match.start) kept.push(match)
    else if ((rankOf(match) - rankOf(last) || match.end - match.start - (last.end - last.start)) < 0)
      kept[kept.length - 1] = match
  }
  return kept
}

/** The longest part is sought in the whole text, and the others beside it. */
function findChains(text: Lettered, parts: string[], find: PartFinder, maxChains: number): Match[] {
  const at = parts.indexOf(parts.reduce((a, b) => (b.length > a.length ? b : a)))
  const anchors = find(parts[at] as string)
    .sort((a, b) => rankOf(a) - rankOf(b) || b.similarity - a.similarity)
    .slice(0, maxChains)
  const chains = anchors.map((anchor) => chainFrom(text, parts, at, anchor, find))
  return tightest(chains.filter(({ length }) => length).map((chain) => matchOf(text, chain)))
}

/** Each part has the same letters as its place. */
export function findElided(text: Lettered, parts: string[], meter: Meter): Match[] {
  const find: PartFinder = (part, within) => {
    if (within) meter((within.to - within.from) / 8)
    return findSameLetters(text, part, meter, within)
  }
  return findChains(text, parts, find, Infinity)
}

/** A part may differ from its place. */
export function findNearElided(text: Lettered, parts: string[], meter: Meter): Match[] {
  const find: PartFinder = (part, within) => {
    const same = findSameLetters(text, part, meter, within)
    if (same.length) return same
    return findNear(text, part, meter, within && { within }).filter(({ isLike }) => isLike)
  }
  return findChains(text, parts, find, MAX_NEAR_CHAINS)
}
