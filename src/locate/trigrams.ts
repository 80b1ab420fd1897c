import type { Folded } from './fold.js'

const BUCKETS = 1 << 16
/** Building the index costs about as much as this many plain searches. */
const SEARCHES_BEFORE_INDEX = 4
/** The index takes four bytes a character. */
const MAX_INDEXED = 1 << 24

/** The places of a text, sorted by the hash of the three units that start there. */
export interface TrigramIndex {
  places: Uint32Array
  /** Where each bucket begins in `places`, and then their end. */
  bounds: Uint32Array
}

const bucketAt = (units: Uint16Array, at: number): number =>
  (((units[at] as number) * 1619 + (units[at + 1] as number)) * 37 + (units[at + 2] as number)) % BUCKETS

/** A counting sort. */
export function indexTrigrams(units: Uint16Array): TrigramIndex {
  const places = new Uint32Array(Math.max(0, units.length - 2))
  const bounds = new Uint32Array(BUCKETS + 1)
  for (let at = 0; at < places.length; at++) (bounds[bucketAt(units, at)] as number)++
  for (let bucket = 1; bucket <= BUCKETS; bucket++) (bounds[bucket] as number) += bounds[bucket - 1] as number
  for (let at = places.length - 1; at >= 0; at--) places[--(bounds[bucketAt(units, at)] as number)] = at
  return { places, bounds }
}

/** The places of the trigram at `shift` in a pattern, among those of others with the same hash. */
export function placesOfTrigram(
  { places, bounds }: TrigramIndex,
  pattern: Uint16Array,
  shift: number,
): Uint32Array {
  const bucket = bucketAt(pattern, shift)
  return places.subarray(bounds[bucket], bounds[bucket + 1])
}

function rarestOf(
  { places, bounds }: TrigramIndex,
  pattern: Uint16Array,
): { places: Uint32Array; shift: number } {
  let rarest = { from: 0, to: Infinity, shift: 0 }
  for (let shift = 0; shift + 2 < pattern.length; shift++) {
    const bucket = bucketAt(pattern, shift)
    const [from, to] = [bounds[bucket] as number, bounds[bucket + 1] as number]
    if (to - from < rarest.to - rarest.from) rarest = { from, to, shift }
  }
  return { places: places.subarray(rarest.from, rarest.to), shift: rarest.shift }
}

/** A text that is searched often gets an index, and a search then reads only the places of its rarest trigram. */
export function withTrigrams(text: Folded, build = (): TrigramIndex => indexTrigrams(text.units)): Folded {
  const { units } = text
  let searches = 0
  let index: TrigramIndex | undefined
  const candidates: Folded['candidates'] = (pattern) => {
    if (pattern.length < 3 || units.length > MAX_INDEXED || ++searches <= SEARCHES_BEFORE_INDEX)
      return undefined
    index ??= build()
    const rarest = rarestOf(index, pattern)
    // In repetitive text, one pass is less work.
    return rarest.places.length * pattern.length <= 2 * units.length ? rarest : undefined
  }
  return { ...text, candidates }
}
