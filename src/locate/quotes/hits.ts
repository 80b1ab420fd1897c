// The approximate search for a quote's letters in a run of the text.
import search from 'approx-string-match'
import { type Lettered, type LetterRun, spell } from './lettered.js'
import type { Meter } from './same-letters.js'

export interface Hit extends LetterRun {
  /** How many letters differ. */
  errors: number
}

/** The library's work grows with the square of a pattern's length for each place, so a long one is sought in pieces. */
const PIECE = 256
/** How many of the library's steps, each over 32 letters of the pattern, the meter counts as one. */
const STEPS_PER_UNIT = 40

function closestIn(
  { units }: Lettered,
  run: LetterRun,
  pattern: string,
  maxErrors: number,
  meter: Meter,
): Hit[] {
  const from = Math.max(0, run.from)
  const letters = spell(units.subarray(from, Math.max(0, run.to)))
  const places = search(letters, pattern, maxErrors)
  meter(((letters.length + places.length * pattern.length) * Math.ceil(pattern.length / 32)) / STEPS_PER_UNIT)
  return places.map(({ start, end, errors }) => ({ from: from + start, to: from + end, errors }))
}

/** Of places that overlap, the one that is nearest to the pattern in length. */
function withoutOverlaps(places: Hit[], length: number): Hit[] {
  const excess = ({ from, to }: LetterRun): number => Math.abs(to - from - length)
  const hits: Hit[] = []
  for (const hit of places) {
    const last = hits.at(-1)
    if (!last || last.to <= hit.from) hits.push(hit)
    else if (excess(hit) < excess(last)) hits[hits.length - 1] = hit
  }
  return hits
}

/** The pattern's place, if it starts at about `start`. Letters between its pieces' places count as errors. */
function joinPieces(text: Lettered, start: number, pieces: string[], maxErrors: number, meter: Meter): Hit {
  let joined: Hit | undefined
  /** The letters of the pieces that were not found, since the last that was. */
  let missed = 0
  for (const piece of pieces) {
    const expected = (joined?.to ?? start) + missed
    const run = { from: expected - maxErrors, to: expected + piece.length + maxErrors }
    const [hit] = closestIn(text, run, piece, piece.length >> 1, meter).sort(
      (a, b) => Math.abs(a.from - expected) - Math.abs(b.from - expected),
    )
    if (!hit) {
      missed += piece.length
      continue
    }
    const { from, to, errors } = joined ?? { from: Math.max(0, hit.from - missed), to: hit.from, errors: 0 }
    joined = { from, to: hit.to, errors: errors + hit.errors + Math.max(missed, Math.abs(hit.from - to)) }
    missed = 0
  }
  const { from, to, errors } = joined ?? { from: start, to: start, errors: 0 }
  return { from, to: Math.min(text.units.length, to + missed), errors: errors + missed }
}

/** The closest places in a run. */
export function hitsIn(
  text: Lettered,
  run: LetterRun,
  pattern: string,
  maxErrors: number,
  meter: Meter,
): Hit[] {
  if (pattern.length <= 2 * PIECE)
    return withoutOverlaps(closestIn(text, run, pattern, maxErrors, meter), pattern.length)
  const length = Math.ceil(pattern.length / Math.ceil(pattern.length / PIECE))
  const pieces = pattern.match(new RegExp(`.{1,${length}}`, 'gs')) as string[]
  for (const [index, piece] of pieces.entries()) {
    if (index * length > 4 * maxErrors) break
    const anchors = withoutOverlaps(closestIn(text, run, piece, length >> 2, meter), length)
    const hits = anchors.map(({ from }) => joinPieces(text, from - index * length, pieces, maxErrors, meter))
    if (hits.length) return hits.filter(({ from, to, errors }) => from < to && errors <= maxErrors)
  }
  return []
}
