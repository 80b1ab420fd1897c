import { HpurlError } from '../base/error.js'
import { type CitableOptions, findCitable, isVerbatim } from '../locate/find-citable.js'
import { BLOCK_BREAK, countBelow, fold } from '../locate/fold.js'
import { acrossBlocks } from '../locate/passages.js'
import type { Citation } from './reader.js'

/** Finds the cells, values or pages that hold a quote: the index of each, with its least distance. */
export function unitFinder(
  units: string[],
  options?: CitableOptions,
): (quote: string) => Map<number, number> {
  const starts = [0]
  for (const unit of units) starts.push((starts.at(-1) as number) + unit.length + 1)
  const text = fold(units.map(acrossBlocks).join(BLOCK_BREAK))
  return (quote) => {
    const distances = new Map<number, number>()
    for (const match of findCitable(text, quote, options)) {
      const index = countBelow(starts, match.start + 1) - 1
      // One that is the whole quote comes first.
      const distance = units[index] === quote ? -1 : match.distance
      distances.set(index, Math.min(distance, distances.get(index) ?? distance))
    }
    return distances
  }
}

/** Cites the units that hold a quote, each once. */
export const citeUnits = (
  units: string[],
  quote: string,
  fragmentOf: (index: number) => string,
): Citation[] =>
  [...unitFinder(units)(quote)].map(([index, distance]) => ({ distance, fragment: () => fragmentOf(index) }))

const leastOf = (citations: Citation[]): number =>
  citations.reduce((least, { distance }) => Math.min(least, distance), Infinity)

/** The places in a document's source, or those in what it renders: the closer ones. The source wins a verbatim tie. */
export async function closest(
  inSource: Citation[],
  inRendered: () => Citation[] | Promise<Citation[]>,
): Promise<Citation[]> {
  if (leastOf(inSource) <= 0) return inSource
  try {
    const rendered = await inRendered()
    const [ofSource, ofRendered] = [leastOf(inSource), leastOf(rendered)]
    return ofSource < ofRendered || (ofSource === ofRendered && isVerbatim(ofSource)) ? inSource : rendered
  } catch (error) {
    // What is too large to render can still be cited by its source.
    if (inSource.length && error instanceof HpurlError && error.code === 'TOO_LARGE') return inSource
    throw error
  }
}
