// A gap is what stands between two letters or digits: nothing, spaces, punctuation or a loose accent.
import { BLOCK_JOINT } from './fold.js'

/** Typographic marks, and what people type for them. A double quote is two single ones, as in TeX. */
const TYPED: [RegExp, string][] = [
  [/[‘’‚‛′ʼ‹›`´]/g, "'"],
  [/["“”„‟″«»]/g, "''"],
  [/[˜∼]/g, '~'],
  [/ˆ/g, '^'],
  [/∗/g, '*'],
  [/[⁄∕]/g, '/'],
  [/[∙⋅]/g, '·'],
]
const UNSEEN = /[\s\p{M}\p{Cf}\p{Cc}•◦▪‣]/gu
const DASHES = /[\p{Pd}−]+/gu
const TYPOGRAPHIC_DASH = /(?!-)[\p{Pd}−]/u
/** TeX draws an accent as a character of its own, beside its letter. */
const LOOSE_ACCENT = /\s?[`¨¯´¸ˆˇ˘-˝]\s?/g
const LINE_END_HYPHEN = /^ ?[-‐\u00ad]\s+$/
const TYPED_BULLET = /(?<!\S)[-*+⁃](?!\S)/g
const LETTER = /[\p{L}\p{M}]/u
const DIGIT = /\p{N}/u
/** Scripts that set no spaces between words, so that a line may break anywhere. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u

const marksOf = (gap: string): string =>
  TYPED.reduce((marks, [pattern, typed]) => marks.replace(pattern, typed), gap)
    .normalize('NFKC')
    .replace(UNSEEN, '')

/** Whether two gaps have the same punctuation. `-` and `--` differ, but either is typed for `–`. */
export function marksAgree(first: string, second: string): boolean {
  const [a, b] = [marksOf(first), marksOf(second)]
  return a === b || (TYPOGRAPHIC_DASH.test(a + b) && a.replace(DASHES, '-') === b.replace(DASHES, '-'))
}

export const withoutAccents = (gap: string): string => gap.replace(LOOSE_ACCENT, '')

/** Turns what may be a list's numbers into bullets, so that they are passed over where an item starts. */
export const withBullets = (quote: string): string => quote.replace(/(?<!\S)\d{1,3}[.)](?!\S)/g, '⁃')

/** A quote of several list items has their bullets, which are no part of the text. */
export const withoutBullets = (inQuote: string, inText: string): string =>
  inText.includes(BLOCK_JOINT) || inText.includes('•') ? inQuote.replace(TYPED_BULLET, '') : inQuote

/** The gap, and the ways in which a reader may see it. */
function readingsOf(gap: string, insideWord: boolean): string[] {
  if (insideWord && LINE_END_HYPHEN.test(gap)) return [gap, '', '-']
  return [gap, withoutAccents(gap), gap.replace(LOOSE_ACCENT, ' ')]
}

/** `respaced`: one has two words where the other has one. */
export type Agreement = 'same' | 'respaced' | 'different'

/** Compares the gaps that a text and a quote have between the same two characters. */
export function compareGaps(inText: string, inQuote: string, before: string, after: string): Agreement {
  if (inText === inQuote) return 'same'
  const insideWord = LETTER.test(before) && LETTER.test(after)
  let agreement: Agreement = 'different'
  for (const a of new Set(readingsOf(inText, insideWord))) {
    for (const b of new Set([...readingsOf(inQuote, insideWord), withoutBullets(inQuote, inText)])) {
      if (!marksAgree(a, b)) continue
      if (/\s/.test(a) === /\s/.test(b) || marksOf(a) || UNSPACED.test(before + after)) return 'same'
      if (!DIGIT.test(before) || !DIGIT.test(after)) agreement = 'respaced'
    }
  }
  return agreement
}
