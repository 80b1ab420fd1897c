import { HpurlError } from '../base/error.js'
import { BLOCK_BREAK, type Folded, fold, SPACE } from './fold.js'

/** A term's occurrences, as indexes of folded units. Overlapping ones count. */
export interface Cursor {
  length: number
  /** The first occurrence at or after `from`, or -1. `from` must never go back. */
  next(from: number): number
}

export function cursorFor(text: Folded, term: string, exact = false): Cursor {
  const spaced = fold(term.replaceAll(BLOCK_BREAK, ' '), exact).units
  return cursorOver(
    text,
    spaced.subarray(spaced[0] === SPACE ? 1 : 0, spaced.at(-1) === SPACE ? -1 : undefined),
  )
}

/** The first place at or after `from` where the units agree, or -1. */
type Search = (from: number) => number

/**
 * Knuth-Morris-Pratt, which reads each unit once. Restarting `indexOf` after each candidate would take
 * quadratic time on repetitive text.
 */
function scan(units: Uint16Array, pattern: Uint16Array): Search {
  const { length } = pattern
  const fallback = new Uint32Array(length + 1)
  const advance = (matched: number, unit: number | undefined): number => {
    while (matched > 0 && pattern[matched] !== unit) matched = fallback[matched] as number
    return pattern[matched] === unit ? matched + 1 : 0
  }
  for (let index = 1; index < length; index++)
    fallback[index + 1] = advance(fallback[index] as number, pattern[index])

  let read = 0
  let matched = 0
  return (from) => {
    if (from > read) [read, matched] = [from, 0]
    while (matched < length || read - length < from) {
      if (read >= units.length) return -1
      matched = advance(matched, units[read++])
    }
    return read - length
  }
}

function lookUp({ units, candidates }: Folded, pattern: Uint16Array): Search | undefined {
  const { places, shift = 0 } = candidates?.(pattern) ?? {}
  if (!places) return undefined
  let index = 0
  return (from) => {
    for (; index < places.length; index++) {
      const start = (places[index] as number) - shift
      if (start >= from && pattern.every((unit, offset) => unit === units[start + offset])) return start
    }
    return -1
  }
}

export function cursorOver(text: Folded, pattern: Uint16Array): Cursor {
  const { length } = pattern
  const search = lookUp(text, pattern) ?? scan(text.units, pattern)
  // One character may fold to several units, and a match takes all of them or none.
  const isEdge = (index: number): boolean => text.origins[index] !== text.origins[index - 1]
  let last: number | undefined
  const next = (from: number): number => {
    if (last !== undefined && (last >= from || last < 0)) return last
    last = length ? search(from) : -1
    while (last >= 0 && !(isEdge(last) && isEdge(last + length))) last = search(last + 1)
    return last
  }
  return { length, next }
}

/** Each is held in memory until the closest is known. */
const MAX_OCCURRENCES = 1_000_000

function checkOccurrences(count: number): void {
  if (count > MAX_OCCURRENCES)
    throw new HpurlError('TOO_LARGE', `The words stand over ${MAX_OCCURRENCES} times; quote more`)
}

/** The starts of the occurrences that do not overlap. */
export function startsOf({ length, next }: Cursor): number[] {
  const starts: number[] = []
  for (let at = next(0); at >= 0; at = next(at + length)) checkOccurrences(starts.push(at))
  return starts
}
