// A stored selector: a passage as it once stood, with the text around it.
import { cursorOver } from '../cursor.js'
import {
  contextOf,
  hasClosedUp,
  runsBetween,
  type Side,
  type StoredContext,
  sidesOf,
  unchangedAround,
} from './context.js'
import { widenedTo, withSense } from './cut-off.js'
import { type Lettered, lettersIn, runOfSpan } from './lettered.js'
import { apart, highest, type Match, rankOf } from './match.js'
import { findNear, type NearMatch, nearAt } from './near.js'
import { findSameLetters, type Meter } from './same-letters.js'

export interface Stored {
  exact: string
  prefix?: string | undefined
  suffix?: string | undefined
}

/** How many of the places with the longest unchanged context are compared in full. */
const MAX_CANDIDATES = 32
/** The similarity at which one side's context counts as the stored one. Unrelated text has about 0.3. */
const AGREES = 0.7
/** What a passage needs to be taken for the stored one where nothing around it agrees. */
const ALONE = { sameLetters: 32, nearLetters: 80, nearSimilarity: 0.9 }
/** How many letters must be known where the rest of its block is as before, and the blocks around it are others. */
const MOVED_LETTERS = 20
/** What an edited passage needs where both of its sides have changed too, or stand whole around other words. */
const AMID_CHANGES_SIMILARITY = 0.85
/** An edit is small if it changes one word, or one in so many. */
const WORDS_PER_CHANGE = 8
/** A passage of up to so many letters is also sought between its contexts, as one word may be most of it. */
const MAX_BETWEEN = 256
/** What counts for a place: its own similarity, and on each side the context's and that it adjoins. */
const WEIGHT = { passage: 2.5, side: 1, adjoining: 1 }
/** What counts against it: each step down in grade, and a change that is large or whose context has changed too. */
const PENALTY = { grade: 0.01, doubtfulEdit: 2 }

interface Candidate {
  match: Match | NearMatch
  sides: Side[]
}

const isWholeBlock = (source: string, { start, end }: Match): boolean =>
  (start === 0 || /[\r\n\u2029]/.test(source.charAt(start - 1))) && /^$|[\r\n\u2029]/.test(source.charAt(end))

const isUnchanged = ({ similarity }: Side): boolean => similarity === 1

const hasFewChanges = (match: Candidate['match']): boolean =>
  'words' in match
    ? match.words.changed <= Math.max(1, match.words.all / WORDS_PER_CHANGE)
    : match.similarity === 1

function scoreOf({ match, sides }: Candidate): number {
  // A similarity below that of agreement is chance, and must not decide between two copies.
  const ofSide = ({ similarity, adjoins }: Side): number =>
    (similarity >= AGREES ? WEIGHT.side * similarity : 0) + (adjoins ? WEIGHT.adjoining : 0)
  return (
    WEIGHT.passage * match.similarity +
    sides.reduce((sum, side) => sum + ofSide(side), 0) -
    PENALTY.grade * rankOf(match) -
    (match.grade === 'near' && !(hasFewChanges(match) && sides.every(isUnchanged)) ? PENALTY.doubtfulEdit : 0)
  )
}

/** A passage is near if a negation or a magnitude has come to stand where its context was otherwise. */
function withNewSense(text: Lettered, match: Match, context: StoredContext): Match {
  const sense = withSense(text.source, match)
  const [inner, outer] = [runOfSpan(text, match), runOfSpan(text, sense)]
  const [left, right] = unchangedAround(text, match, context)
  return widenedTo(text.source, match, {
    start: left < Math.min(context.before.length, inner.from - outer.from) ? sense.start : match.start,
    end: right < Math.min(context.after.length, outer.to - inner.to) ? sense.end : match.end,
  })
}

/** The places that may be the stored passage, and of those the ones that fit best. A look-alike is none of them. */
export function findStored(
  text: Lettered,
  { exact, prefix = '', suffix = '' }: Stored,
  meter: Meter,
): Match[] {
  const letters = lettersIn(exact)
  const context = contextOf(prefix, suffix)
  const contextLength = context.before.length + context.after.length
  const same = findSameLetters(text, exact, meter)
    .map((match) => ({ match, unchanged: unchangedAround(text, match, context).reduce((a, b) => a + b) }))
    .sort((a, b) => b.unchanged - a.unchanged)
  const inPlace = same.filter(({ unchanged }) => unchanged === contextLength).map(({ match }) => match)
  if (inPlace.length) return apart(highest(inPlace, (match) => match.similarity - rankOf(match)))

  const sought = {
    letters: Uint16Array.of(...context.before, ...letters, ...context.after),
    quote: { from: context.before.length, to: context.before.length + letters.length },
  }
  const closest = same.slice(0, MAX_CANDIDATES).map(({ match }) => match)
  const overlaps = (a: Match, b: Match): boolean => a.start < b.end && b.start < a.end
  const between = runsBetween(text, context, letters.length <= MAX_BETWEEN ? 2 * letters.length : 0).map(
    (run) => nearAt(text, run, exact, meter),
  )
  const edited = between.filter(({ isLike, words }) => isLike || 2 * words.changed <= words.all)
  const near = [...findNear(text, exact, meter, { sought }), ...edited].filter(
    (match) => match.similarity < 1 && !same.some((other) => overlaps(match, other.match)),
  )
  const isOnlyCopy = same.filter(({ match }) => match.grade !== 'near').length <= 1
  const hasPlace = between.length > 0 && context.before.length > 0 && context.after.length > 0
  const isGone = hasClosedUp(text, context)

  function hasMovedWithBlock({ match, sides }: Candidate): boolean {
    const known = sides.reduce((sum, { unchanged }) => sum + unchanged, letters.length)
    return known >= MOVED_LETTERS && sides.every(({ adjoins }) => adjoins) && hasFewChanges(match)
  }

  /** Where the stored context stands whole around other words, those have taken the passage's place. */
  function isLookAlike({ match, sides }: Candidate): boolean {
    const isDisplaced = hasPlace && !between.some((place) => overlaps(match, place))
    const isAnchored = sides.some(isUnchanged) || sides.every(({ adjoins }) => adjoins)
    return (isDisplaced || !isAnchored) && match.similarity < AMID_CHANGES_SIMILARITY
  }

  function isThePassage({ match, sides }: Candidate): boolean {
    const agreeing = sides.filter(({ similarity }) => similarity >= AGREES).length
    const isEdited = 'isLike' in match
    if (isEdited && isLookAlike({ match, sides })) return false
    if (agreeing === 2 && !isGone) return true
    if (isEdited && !match.isLike) return false
    const hasContext = agreeing === sides.length || (agreeing > 0 && (!isEdited || sides.some(isUnchanged)))
    if ((hasContext && !isGone) || hasMovedWithBlock({ match, sides })) return true
    if (isEdited) return letters.length >= ALONE.nearLetters && match.similarity >= ALONE.nearSimilarity
    const standsAlone = letters.length >= ALONE.sameLetters || isWholeBlock(text.source, match)
    return isOnlyCopy && standsAlone && match.similarity === 1
  }

  const candidates = [...closest, ...near]
    .map((match) => ({ match, sides: sidesOf(text, match, context) }))
    .filter(isThePassage)
  return apart(highest(candidates, scoreOf).map(({ match }) => withNewSense(text, match, context)))
}

/** In how many places a selector stands with all of its context: 0, 1, or 2 for more. */
export function countInPlace(text: Lettered, { prefix = '', exact, suffix = '' }: Stored): number {
  const { next } = cursorOver(text, lettersIn(prefix + exact + suffix))
  const first = next(0)
  if (first < 0) return 0
  return next(first + 1) < 0 ? 1 : 2
}
