// Whether a passage and a quote are the same words. Every rule here is a way to say yes, so each is narrow.
import { marksAgree } from '../gaps.js'

/** In a quote, stands for Markdown's mark of a list item, heading or cell. The text must start a block there. */
export const BLOCK_MARK = '\u0085'

export const UNSPACED_LETTER = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]`
export const QUOTATION_MARK = /['"‘’‚‛‹›“”„‟«»「」『』]/

const UNSPACED = new RegExp(UNSPACED_LETTER, 'u')
/** Scripts without spaces may break a line anywhere. */
const BREAK_IN_UNSPACED = new RegExp(`(?<=${UNSPACED_LETTER}) (?=${UNSPACED_LETTER})`, 'gu')
const QUOTATION_MARKS = new RegExp(`(?:${QUOTATION_MARK.source}|\`\`)+`, 'g')
const INVISIBLE = /\u00ad[\r\n]+|[\p{Cf}\p{VS}]/gu
const LETTER = /([\p{L}\p{N}]\p{M}*)/u
const LINE_END_HYPHEN = /^ ?[-‐][ \t]*[\r\n]\s*$/
const BLOCK_EDGE = /[\r\n\u2029]/
/** Units whose prefix changes with its case. */
const UNIT = /^[mpkgt](?:[gmslbt]|bps|bits?|mol)$/i
/** TeX draws an accent as a character of its own, before its letter. */
const COMBINING: Record<string, string> = {
  '`': '\u0300',
  '´': '\u0301',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¯': '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '¨': '\u0308',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
  '¸': '\u0327',
}
const LOOSE_ACCENT = new RegExp(`([${Object.keys(COMBINING).join('')}]) ?(\\p{L})`, 'gu')

export const withoutInvisible = (text: string): string => text.replace(INVISIBLE, '')

const respaced = (text: string): string =>
  withoutInvisible(text).normalize('NFC').replace(/\s+/g, ' ').replace(BREAK_IN_UNSPACED, '').trim()

export const isSameCharacters = (passage: string, quote: string): boolean =>
  passage === quote || respaced(passage) === respaced(quote)

/** Ligatures and wide forms become plain letters. Powers, indexes and fractions stay what they are. */
export const plainForms = (text: string): string =>
  withoutInvisible(text)
    .replace(/[ʼ´]/g, "'")
    .replace(/[^\p{No}⁺⁻ⁿ]+/gu, (run) => run.normalize('NFKC'))

const withAccentsSet = (text: string): string =>
  text.replace(
    LOOSE_ACCENT,
    (_, accent: string, letter: string) => letter.replace('ı', 'i') + COMBINING[accent],
  )

const isDigit = (letter: string): boolean => /\p{N}/u.test(letter)

/** What a gap does to the number after it. */
function effectOnNumber(gap: string, before: string): string {
  if (/[.,:]$/.test(gap)) return 'joins'
  return /[\s([=][-−–]$/.test(before ? gap : ` ${gap}`) ? 'negates' : ''
}

function spacesAgree(inText: string, inQuote: string, before: string, after: string): boolean {
  if (!before || !after || !inText === !inQuote) return true
  if (isDigit(before) && isDigit(after)) return false
  // The DOM's own text, which other tools store, has nothing between two blocks.
  return inText.includes('\u2029') || isDigit(before) || UNSPACED.test(before + after)
}

/** In a path, a pattern or an assignment, a space beside one of these changes the sense. */
const CODE_MARK = /[/\\*~_@=]|\s[-.]+$/

/** Whether a space has moved, as from `-rf /tmp` to `-rf / tmp`. A line may break anywhere. */
function movesSpaceInCode(inText: string, inQuote: string, before: string, after: string): boolean {
  if (BLOCK_EDGE.test(inText + inQuote) || UNSPACED.test(before + after)) return false
  if (!CODE_MARK.test(inText) && !CODE_MARK.test(inQuote)) return false
  const spacingOf = (gap: string): string =>
    `${before ? 'a' : ''}${gap.replace(QUOTATION_MARKS, '')}${after ? 'a' : ''}`
      .trim()
      .replace(/\S+/g, (run) => run.replace(/[^a]+/g, '.'))
      .replace(/\s+/g, ' ')
  return spacingOf(inText) !== spacingOf(inQuote)
}

/** Compares what stands between the same two letters. At an edge of the quote, one of them is empty. */
function gapsAgree(inText: string, inQuote: string, before: string, after: string): boolean {
  if (inText === inQuote) return true
  if (inQuote.includes(BLOCK_MARK) && before && after && !BLOCK_EDGE.test(inText)) return false
  if (/^\p{L}\p{M}*\p{L}/u.test(before + after)) {
    const gaps = [inText, inQuote]
    if (gaps.includes('') && gaps.some((gap) => LINE_END_HYPHEN.test(gap))) return true
  }
  const quoted = inQuote.replaceAll(BLOCK_MARK, ' ')
  if (!inText.trim() && !quoted.trim()) return spacesAgree(inText, quoted, before, after)
  if (isDigit(after) && effectOnNumber(inText, before) !== effectOnNumber(quoted, before)) return false
  if (movesSpaceInCode(inText, quoted, before, after)) return false
  // After a number, ' and " may be feet and inches.
  const unified = (gap: string): string =>
    gap.replace(QUOTATION_MARKS, (marks, at) => (at === 0 && isDigit(before) ? marks : "'"))
  return marksAgree(unified(inText), unified(quoted))
}

/** A quote may start a sentence where the text does not, or the other way round. A name keeps its capital. */
function mayChangeCase(passage: string, preceding: string): boolean {
  const [word = ''] = /[\p{L}\p{N}]+/u.exec(passage) ?? []
  if (!/^(?:\p{L}\p{Ll}+|[Aa])$/u.test(word) || UNIT.test(word) || /\d[ \xa0]*$/.test(preceding)) return false
  return /^\p{Ll}/u.test(word) || /(?:^|[.!?:\r\n\u2029])[^\p{L}\p{N}]*$/u.test(preceding)
}

function piecesAgree(passage: string, quote: string, preceding: string): boolean {
  // Gaps stand at even indexes, and letters at odd ones.
  const [inText, inQuote] = [plainForms(passage).split(LETTER), plainForms(quote).split(LETTER)]
  if (inText.length !== inQuote.length) return false
  return inText.every((piece, index) => {
    const other = inQuote[index] as string
    if (index % 2 === 0) return gapsAgree(piece, other, inText[index - 1] ?? '', inText[index + 1] ?? '')
    if (piece === other) return true
    return index === 1 && piece.toLowerCase() === other.toLowerCase() && mayChangeCase(passage, preceding)
  })
}

/** The same words, set otherwise. `preceding` is some of the text before the passage. */
export function isSameWords(passage: string, quote: string, preceding: string): boolean {
  if (piecesAgree(passage, quote, preceding)) return true
  const accented = withAccentsSet(passage)
  return accented !== passage && piecesAgree(accented, withAccentsSet(quote), preceding)
}
