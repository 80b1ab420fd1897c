// A quote that starts or ends inside a word or a number says something else: "safe" of "unsafe", "5" of "-5".
import type { Span } from '../fold.js'
import { isWordBoundary } from '../word-boundary.js'
import { withoutInvisible } from './wording.js'

const NEIGHBOURHOOD = 12
const MAX_WIDENING = 200

const SPACED = String.raw`[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\p{sc=Arab}\p{sc=Hebr}\p{N}]`
const NUMERAL = '[〇零一二三四五六七八九十百千万萬亿億兆]'

/** What Unicode takes for several words, and a reader for one. */
const JOINTS = [
  // non-toxic, mg/kg, and a word that is hyphenated at a line's end
  `${SPACED}[-‐‑/·^]${SPACED}`,
  String.raw`\p{L}[-‐] ?[\r\n]+[ \t]*\p{Ll}`,
  // 3–5, 12:30, 100 000, .5
  String.raw`\d[–−:×*⁄]\d`,
  String.raw`(?<!\d)\d{1,3}[ \xa0\u2009\u202f]\d{3}(?!\d)`,
  String.raw`(?<![\p{L}.])\.\d`,
  // -5, <5, $5, 5%, 5+, °C, 10⁶
  String.raw`[-−–+±<>≤≥~≈\p{Sc}][.\p{Sc}]?\d`,
  String.raw`\d[ \xa0\u202f]?[%‰°]|\d[\p{Sc}′″+]|°\p{L}`,
  String.raw`[\p{L}\p{N}⁺⁻][\p{No}⁺⁻ⁿ]`,
  // C++, C#, !=, --force
  String.raw`\p{L}(?:\+\+|#)|[!<>=]=|(?<!\S)--?\p{L}`,
  // Chinese and Japanese negate with a prefix, and write numbers in several characters.
  String.raw`[不非未无無没沒]\p{sc=Han}|(?:\d|${NUMERAL})${NUMERAL}`,
]
/** A lookahead, so that joints may overlap. */
const JOINT = new RegExp(`(?=(${JOINTS.join('|')}))`, 'gu')

export function cutsWord(text: string, at: number): boolean {
  const before = withoutInvisible(text.slice(Math.max(0, at - NEIGHBOURHOOD), at))
  const around = before + withoutInvisible(text.slice(at, at + NEIGHBOURHOOD))
  const cut = before.length
  const isPlain = around.length === 2 * NEIGHBOURHOOD
  if (!(isPlain ? isWordBoundary(text, at) : isWordBoundary(around, cut))) return true
  for (const { index, 1: joint = '' } of around.matchAll(JOINT))
    if (index < cut && cut < index + joint.length) return true
  return false
}

export function toWholeWords(text: string, span: Span): Span {
  let { start, end } = span
  while (span.start - start < MAX_WIDENING && cutsWord(text, start)) start--
  while (end - span.end < MAX_WIDENING && cutsWord(text, end)) end++
  return { start, end }
}
