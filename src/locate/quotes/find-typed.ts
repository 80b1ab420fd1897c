// A quote as someone typed or pasted it.
import { judgedInClause } from './cut-off.js'
import { findElided, findNearElided, partsOf } from './elided.js'
import { contradictsFrame, isInQuotationMarks, withoutFrame } from './frame.js'
import { type Lettered, lettersIn } from './lettered.js'
import { atMost, bestOf, type Match } from './match.js'
import { findNear } from './near.js'
import { findSameLetters, type Meter } from './same-letters.js'
import { spellingsOf, withMarksOf, withoutBulletsInLine } from './spellings.js'

const MARKS_AT_EDGE = 4

const isFaithful = ({ grade }: Match): boolean => grade !== 'near'

function findSpelled(text: Lettered, quote: string, meter: Meter, respelled: string[]): Match[] {
  const spellings = spellingsOf(quote)
  const all = new Set([...spellings, withoutBulletsInLine(spellings.at(-1) as string), ...respelled])
  let matches: Match[] = []
  for (const spelling of all) {
    const found = findSameLetters(text, spelling, meter).map((match) =>
      judgedInClause(text.source, match, meter),
    )
    const [first] = found
    if (spelling === quote && first && /[*_`~]/.test(quote))
      all.add(
        withMarksOf(
          text.source.slice(Math.max(0, first.start - MARKS_AT_EDGE), first.end + MARKS_AT_EDGE),
          quote,
        ),
      )
    // A later spelling has fewer marks, so it shows better what differs.
    matches = bestOf(
      (spelling === quote ? found : found.map((match) => atMost('loose', match))).concat(matches),
    )
    if (matches.some(isFaithful)) return matches
  }
  for (const parts of spellings.map(partsOf)) {
    if (parts) matches = bestOf(findElided(text, parts, meter).concat(matches))
    if (matches.some(isFaithful)) break
  }
  return matches
}

/** The places that have the quote's letters, or those of its parts. They may still be `near`. */
export function findByLetters(text: Lettered, quote: string, meter: Meter, respelled: string[]): Match[] {
  const matches = findSpelled(text, quote, meter, respelled)
  const inner = withoutFrame(quote)
  if (matches.some(isFaithful) || inner === quote.trim() || !/[\p{L}\p{N}]/u.test(inner)) return matches
  const unframed = findSpelled(text, inner, meter, [])
    .filter((match) => !contradictsFrame(text.source, match, quote))
    .map((match) => atMost('loose', match))
  return bestOf(unframed.concat(matches))
}

/** The passages that are most like the quote, with every other place that has the same words as one of them. */
export function findLike(text: Lettered, quote: string, meter: Meter): Match[] {
  const inner = withoutFrame(quote)
  const bare = spellingsOf(isInQuotationMarks(inner) ? inner : quote).at(-1) as string
  const parts = partsOf(bare)
  const elided = parts ? bestOf(findNearElided(text, parts, meter)) : []
  if (elided.length) return elided
  // The text may have the quote's link targets as its own characters.
  const candidates = [bare, ...(lettersIn(bare).length < lettersIn(quote).length ? [quote] : [])].flatMap(
    (spelling) => findNear(text, spelling, meter),
  )
  const closest = bestOf(candidates.filter(({ isLike }) => isLike))
  const [first] = closest
  if (!first) return []
  const copies = findSameLetters(text, text.source.slice(first.start, first.end), meter)
    .filter(({ grade }) => grade === 'exact')
    .map(({ start, end }) => ({ ...first, start, end }))
  return bestOf(closest.concat(copies))
}
