import { unitFinder } from './citations.js'
import { COST, nodeMeter } from './limits.js'
import type { Citation } from './reader.js'
import type { DocumentOptions } from './types.js'

const BATCH_LENGTH = 64 * 1024

export interface UnitSearch<Place> {
  add(text: string, place: Place): void
  /** The closest of the places that hold the quote. */
  finish(): Citation[]
}

/** Seeks a quote in cells or values a batch at a time, so that a large file's are never all in memory. */
export function unitSearch<Place>(
  quote: string,
  options: DocumentOptions,
  fragmentOf: (place: Place) => string,
): UnitSearch<Place> {
  const spend = nodeMeter(options, 'The list of places with this quote')
  let batch = { texts: [] as string[], places: [] as Place[], length: 0 }
  let closest: Place[] = []
  let least = Infinity

  function searchBatch(): void {
    for (const [index, distance] of unitFinder(batch.texts)(quote)) {
      if (distance > least) continue
      if (distance < least) closest = []
      least = distance
      spend(COST.target)
      closest.push(batch.places[index] as Place)
    }
    batch = { texts: [], places: [], length: 0 }
  }

  return {
    add(text, place) {
      batch.texts.push(text)
      batch.places.push(place)
      batch.length += text.length + 1
      if (batch.length > BATCH_LENGTH) searchBatch()
    },
    finish() {
      searchBatch()
      return closest.map((place) => ({ distance: least, fragment: () => fragmentOf(place) }))
    },
  }
}
