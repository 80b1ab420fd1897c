import { countBelow, type Folded, fold, type Span } from '../fold.js'
import { endOfLetter, lettersOf } from '../letters.js'
import { indexTrigrams, type TrigramIndex, withTrigrams } from '../trigrams.js'

/** A text as quotes are sought in it: by its letters and digits, without case or accents. */
export interface Lettered extends Folded {
  trigrams(): TrigramIndex
}

/** A run of letters, as indexes of `Lettered.units`. */
export interface LetterRun {
  from: number
  to: number
}

export function lettered(source: string): Lettered {
  const letters = lettersOf(fold(source))
  let index: TrigramIndex | undefined
  const trigrams = (): TrigramIndex => (index ??= indexTrigrams(letters.units))
  return { ...withTrigrams(letters, trigrams), trigrams }
}

export const lettersIn = (text: string): Uint16Array => lettersOf(fold(text)).units

export const spell = (units: Uint16Array): string => Reflect.apply(String.fromCharCode, null, units)

/** Where a run stands in the source, with the accents of its last letter. */
export function spanOfRun(text: Folded, { from, to }: LetterRun): Span {
  let end = endOfLetter(text, to - 1)
  while (/[\p{M}ﾞﾟ]/u.test(text.source.charAt(end))) end++
  return { start: text.origins[from] as number, end }
}

export const runOfSpan = ({ origins }: Folded, { start, end }: Span): LetterRun => ({
  from: countBelow(origins, start),
  to: countBelow(origins, end),
})
