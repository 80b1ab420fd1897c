import { findQuote } from '../locate/find-quote.js'
import { BLOCK_BREAK, countBelow, fold } from '../locate/fold.js'
import { acrossBlocks } from '../locate/passages.js'
import type { Citation } from './reader.js'

/** Cites the cells, values or pages that hold a quote, each once. One that is the whole quote comes first. */
export function citeUnits(units: string[], quote: string, fragmentOf: (index: number) => string): Citation[] {
  const starts = [0]
  for (const unit of units) starts.push((starts.at(-1) as number) + unit.length + 1)
  const distances = new Map<number, number>()
  for (const match of findQuote(fold(units.map(acrossBlocks).join(BLOCK_BREAK)), quote)) {
    const index = countBelow(starts, match.start + 1) - 1
    const distance = units[index] === quote ? -1 : match.distance
    distances.set(index, Math.min(distance, distances.get(index) ?? distance))
  }
  return [...distances].map(([index, distance]) => ({ distance, fragment: () => fragmentOf(index) }))
}
