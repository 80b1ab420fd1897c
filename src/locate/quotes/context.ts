// How far the text around a place is what a selector stored around its passage.
import search from 'approx-string-match'
import { cursorOver } from '../cursor.js'
import type { Span } from '../fold.js'
import { type Lettered, type LetterRun, lettersIn, runOfSpan, spell } from './lettered.js'

/** How many letters on each side are compared. */
const MAX_CONTEXT = 1024
/** How many places with the stored context on both sides are looked at. */
const MAX_GAPS = 32
const BLOCK_EDGE = /[\r\n\u2029]/

/** The letters that were stored on each side of a passage. */
export interface StoredContext {
  before: Uint16Array
  after: Uint16Array
  /** Whether a single space parted the passage from them, so that it was not at its block's edge. */
  ranOn: { before: boolean; after: boolean }
}

/** One side of a place. */
export interface Side {
  similarity: number
  /** How many letters are as they were, from the passage outwards. */
  unchanged: number
  /** They reach to the block's edge, or to the context's end. This outlasts a move of the block. */
  adjoins: boolean
}

export const contextOf = (prefix: string, suffix: string): StoredContext => ({
  before: lettersIn(prefix.slice(-2 * MAX_CONTEXT)).slice(-MAX_CONTEXT),
  after: lettersIn(suffix.slice(0, 2 * MAX_CONTEXT)).slice(0, MAX_CONTEXT),
  ranOn: { before: /\S $/.test(prefix.slice(-2)), after: /^ \S/.test(suffix) },
})

/** How many letters before and after a place are as they were stored, counted from it outwards. */
export function unchangedAround(
  text: Lettered,
  place: Span,
  { before, after }: StoredContext,
): [number, number] {
  const { from, to } = runOfSpan(text, place)
  let [left, right] = [0, 0]
  while (left < before.length && text.units[from - 1 - left] === before[before.length - 1 - left]) left++
  while (right < after.length && text.units[to + right] === after[right]) right++
  return [left, right]
}

function similarityOf(found: Uint16Array, stored: Uint16Array): number {
  const [hit] = search(spell(found), spell(stored), stored.length >> 1)
  return hit ? 1 - hit.errors / stored.length : 0
}

/** The sides that were stored. */
export function sidesOf(text: Lettered, place: Span, context: StoredContext): Side[] {
  const { source, units, origins } = text
  const { before, after, ranOn } = context
  const { from, to } = runOfSpan(text, place)
  const [left, right] = unchangedAround(text, place, context)
  const reachesEdge = (first: number, last: number): boolean =>
    first < 0 || last >= units.length || BLOCK_EDGE.test(source.slice(origins[first], origins[last]))
  const sides: Side[] = []
  if (before.length)
    sides.push({
      similarity: similarityOf(units.subarray(Math.max(0, from - before.length), from), before),
      unchanged: left,
      adjoins: left === before.length || ((left > 0 || !ranOn.before) && reachesEdge(from - left - 1, from)),
    })
  if (after.length)
    sides.push({
      similarity: similarityOf(units.subarray(to, to + after.length), after),
      unchanged: right,
      adjoins: right === after.length || ((right > 0 || !ranOn.after) && reachesEdge(to - 1, to + right)),
    })
  return sides
}

/** Whether the text before the passage now runs straight into the text after it. */
export const hasClosedUp = (text: Lettered, { before, after }: StoredContext): boolean =>
  before.length > 0 && after.length > 0 && cursorOver(text, Uint16Array.of(...before, ...after)).next(0) >= 0

/** The runs of at most so many letters that have the stored context, unchanged, on both sides. */
export function runsBetween(
  text: Lettered,
  { before, after }: StoredContext,
  maxLength: number,
): LetterRun[] {
  const [befores, afters] = [cursorOver(text, before), cursorOver(text, after)]
  const runs: LetterRun[] = []
  for (let at = befores.next(0); at >= 0 && runs.length < MAX_GAPS; at = befores.next(at + before.length)) {
    const from = at + before.length
    const to = afters.next(from)
    if (to < 0) break
    if (to > from && to - from <= maxLength) runs.push({ from, to })
  }
  return runs
}
