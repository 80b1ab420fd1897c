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

/**
 * Knuth-Morris-Pratt, which reads each unit once. Restarting `indexOf` after each candidate would take
 * quadratic time on repetitive text.
 */
export function cursorOver({ units, origins }: Folded, pattern: Uint16Array): Cursor {
  const { length } = pattern
  const fallback = new Uint32Array(length + 1)
  const advance = (matched: number, unit: number | undefined): number => {
    while (matched > 0 && pattern[matched] !== unit) matched = fallback[matched] as number
    return pattern[matched] === unit ? matched + 1 : 0
  }
  for (let index = 1; index < length; index++)
    fallback[index + 1] = advance(fallback[index] as number, pattern[index])

  // One character may fold to several units, and a match takes all of them or none.
  const isEdge = (index: number): boolean => origins[index] !== origins[index - 1]
  let read = 0
  let matched = 0
  const next = (from: number): number => {
    while (length > 0) {
      if (matched === length && read - length >= from && isEdge(read - length) && isEdge(read))
        return read - length
      if (read === units.length) break
      matched = advance(matched, units[read++])
    }
    return -1
  }
  return { length, next }
}

/** The starts of the occurrences that do not overlap. */
export function startsOf({ length, next }: Cursor): number[] {
  const starts: number[] = []
  for (let at = next(0); at >= 0; at = next(at + length)) starts.push(at)
  return starts
}
