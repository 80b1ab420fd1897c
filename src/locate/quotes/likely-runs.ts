// An approximate search of a whole text is slow, so it is run only where many of the quote's trigrams stand.
import { placesOfTrigram } from '../trigrams.js'
import type { Lettered, LetterRun } from './lettered.js'

const MAX_RUNS = 24
/** Long quotes have fewer runs, as each costs more and a false one is less likely. */
const LETTERS_FOR_RUNS = 4000
/** The rarest trigrams vote, until their places number this share of the text. */
const VOTING_SHARE = 1 / 16
const MIN_VOTES = 20_000
/** A run needs this share of the best one's votes. */
const SHARE_OF_BEST = 0.4

/** The letters to seek, among those that are known to stand around them. */
export interface Sought {
  letters: Uint16Array
  quote: LetterRun
}

/** Each trigram votes for the bucket in which the quote would start. */
function votesFor(text: Lettered, { letters, quote }: Sought, width: number): Uint32Array {
  const index = text.trigrams()
  const voters = Array.from({ length: Math.max(0, letters.length - 2) }, (_, shift) => ({
    shift: shift - quote.from,
    places: placesOfTrigram(index, letters, shift),
  })).sort((a, b) => a.places.length - b.places.length)

  const votes = new Uint32Array(Math.ceil((text.units.length + letters.length) / width) + 2)
  let left = MIN_VOTES + VOTING_SHARE * text.units.length
  for (const { shift, places } of voters) {
    if (left < 0) break
    left -= places.length
    let previous = -1
    for (let at = 0; at < places.length; at++) {
      const bucket = (Math.max(0, (places[at] as number) - shift) / width) | 0
      if (bucket !== previous) (votes[bucket] as number)++
      previous = bucket
    }
  }
  return votes
}

/** The buckets with more votes than their neighbours and nearly as many as any, the best first. */
function peaksOf(votes: Uint32Array): number[] {
  // A change inside the quote shifts what follows it, so two buckets count together.
  let best = 1
  for (let bucket = 0; bucket < votes.length - 1; bucket++) {
    const score = (votes[bucket] as number) + (votes[bucket + 1] as number)
    votes[bucket] = score
    if (score > best) best = score
  }
  const least = Math.ceil(SHARE_OF_BEST * best)
  const peaks: number[] = []
  for (let bucket = 0; bucket < votes.length - 2; bucket++) {
    const score = votes[bucket] as number
    if (score >= least && score >= (votes[bucket + 1] as number) && score > (votes[bucket - 1] ?? 0))
      peaks.push(bucket)
  }
  return peaks.sort((a, b) => (votes[b] as number) - (votes[a] as number))
}

export function likelyRuns(text: Lettered, sought: Sought): LetterRun[] {
  const length = sought.quote.to - sought.quote.from
  const width = Math.max(8, length >> 2)
  const most = Math.max(2, Math.min(MAX_RUNS, Math.floor(LETTERS_FOR_RUNS / length)))
  const slack = Math.max(16, length >> 1)
  return peaksOf(votesFor(text, sought, width))
    .slice(0, most)
    .map((bucket) => ({
      from: Math.max(0, bucket * width - slack),
      to: (bucket + 2) * width + length + slack,
    }))
}
