// A stored selector: a passage as it once stood, with the text around it.
import search from 'approx-string-match'
import { cursorOver } from '../cursor.js'
import { type Lettered, lettersIn, type Run, runOfSpan, spell } from './lettered.js'
import { apart, highest, type Match, rankOf } from './match.js'
import { findNear, type NearMatch } from './near.js'
import { findSameLetters, type Meter } from './same-letters.js'

export interface Stored {
  exact: string
  prefix?: string | undefined
  suffix?: string | undefined
}

/** How many letters on each side are compared. */
const MAX_CONTEXT = 1024
/** How many of the places with the longest unchanged context are compared in full. */
const MAX_CANDIDATES = 32
/** The similarity at which one side's context counts as the stored one. Unrelated text has about 0.3. */
const AGREES = 0.7
/** What a passage needs to be taken for the stored one where nothing around it agrees. */
const ALONE = { sameLetters: 32, nearLetters: 80, nearSimilarity: 0.9 }
/** How much a place's own similarity counts, beside that of each side's context, and each step down in grade. */
const WEIGHT = { passage: 2.5, side: 1, grade: 0.01 }

interface Context {
  before: Uint16Array
  after: Uint16Array
}

interface Candidate {
  match: Match | NearMatch
  /** The similarity of each side that was stored. */
  sides: number[]
}

/** How many letters on both sides together are as they were stored, counted from the passage outwards. */
function unchangedAround({ units }: Lettered, { from, to }: Run, { before, after }: Context): number {
  let [left, right] = [0, 0]
  while (left < before.length && units[from - 1 - left] === before[before.length - 1 - left]) left++
  while (right < after.length && units[to + right] === after[right]) right++
  return left + right
}

function similarityOf(found: Uint16Array, stored: Uint16Array): number {
  const [hit] = search(spell(found), spell(stored), stored.length >> 1)
  return hit ? 1 - hit.errors / stored.length : 0
}

function sidesOf({ units }: Lettered, { from, to }: Run, { before, after }: Context): number[] {
  const sides: number[] = []
  if (before.length) sides.push(similarityOf(units.subarray(Math.max(0, from - before.length), from), before))
  if (after.length) sides.push(similarityOf(units.subarray(to, to + after.length), after))
  return sides
}

/** Whether the text before the passage now runs straight into the text after it. */
function hasClosedUp(text: Lettered, { before, after }: Context): boolean {
  return (
    before.length > 0 &&
    after.length > 0 &&
    cursorOver(text, Uint16Array.of(...before, ...after)).next(0) >= 0
  )
}

const isWholeBlock = (source: string, { start, end }: Match): boolean =>
  (start === 0 || /[\r\n\u2029]/.test(source.charAt(start - 1))) && /^$|[\r\n\u2029]/.test(source.charAt(end))

const scoreOf = ({ match, sides }: Candidate): number =>
  WEIGHT.passage * match.similarity +
  WEIGHT.side * sides.reduce((a, b) => a + b, 0) -
  WEIGHT.grade * rankOf(match)

/** The places that may be the stored passage, and of those the ones that fit best. A look-alike is none of them. */
export function findStored(
  text: Lettered,
  { exact, prefix = '', suffix = '' }: Stored,
  meter: Meter,
): Match[] {
  const letters = lettersIn(exact)
  const context = {
    before: lettersIn(prefix.slice(-2 * MAX_CONTEXT)).slice(-MAX_CONTEXT),
    after: lettersIn(suffix.slice(0, 2 * MAX_CONTEXT)).slice(0, MAX_CONTEXT),
  }
  const contextLength = context.before.length + context.after.length
  const same = findSameLetters(text, exact, meter)
    .map((match) => ({ match, unchanged: unchangedAround(text, runOfSpan(text, match), context) }))
    .sort((a, b) => b.unchanged - a.unchanged)
  const inPlace = same.filter(({ unchanged }) => unchanged === contextLength).map(({ match }) => match)
  if (inPlace.length) return apart(highest(inPlace, (match) => match.similarity - rankOf(match)))

  const sought = {
    letters: Uint16Array.of(...context.before, ...letters, ...context.after),
    quote: { from: context.before.length, to: context.before.length + letters.length },
  }
  const closest = same.slice(0, MAX_CANDIDATES).map(({ match }) => match)
  const overlaps = (a: Match, b: Match): boolean => a.start < b.end && b.start < a.end
  const near = findNear(text, exact, { sought }).filter(
    (match) => match.similarity < 1 && !same.some((other) => overlaps(match, other.match)),
  )
  const isOnlyCopy = same.filter(({ match }) => match.grade !== 'near').length <= 1
  const isGone = hasClosedUp(text, context)

  function isThePassage({ match, sides }: Candidate): boolean {
    const agreeing = sides.filter((side) => side >= AGREES).length
    const isEdited = 'isLike' in match
    if (agreeing === 2 && !isGone) return true
    if (isEdited && !match.isLike) return false
    if (agreeing === sides.length ? !isGone : agreeing > 0 && !isGone && (!isEdited || sides.includes(1)))
      return true
    if (isEdited) return letters.length >= ALONE.nearLetters && match.similarity >= ALONE.nearSimilarity
    const standsAlone = letters.length >= ALONE.sameLetters || isWholeBlock(text.source, match)
    return isOnlyCopy && standsAlone && match.similarity === 1
  }

  const candidates = [...closest, ...near]
    .map((match) => ({ match, sides: sidesOf(text, runOfSpan(text, match), context) }))
    .filter(isThePassage)
  return apart(highest(candidates, scoreOf).map(({ match }) => match))
}

/** In how many places a selector stands with all of its context: 0, 1, or 2 for more. */
export function countInPlace(text: Lettered, { prefix = '', exact, suffix = '' }: Stored): number {
  const { next } = cursorOver(text, lettersIn(prefix + exact + suffix))
  const first = next(0)
  if (first < 0) return 0
  return next(first + 1) < 0 ? 1 : 2
}
