// A quote that comes from an assistant or from a Markdown file has marks that are no part of its words.
import { BLOCK_MARK } from './wording.js'

const LINK =
  /!?\[([^[\]\n]{1,300})\](?:\((?:[^()\s]|\([^()\s]*\)){0,500}(?: "[^"\n]{0,200}")?\)|\[[^[\]\n]{0,100}\])/g
const CODE = /(`{1,3})(?!`)([^`]{1,500})\1/g
const STRONG = /\*\*(?=\S)(.{1,1000}?)(?<=\S)\*\*/gs
const EMPHASIS =
  /(?<![\p{L}\p{N}\\*_])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,1000}?)(?<=[^\s\\])\1(?![\p{L}\p{N}])/gsu
const ESCAPE = /\\([!-/:-@[-`{-~])/g
/** `> 5` is a comparison, and `- 5` alone may be a negative number. */
const LINE_MARKS = /^[ \t]*(?:(?:#{1,6}|[*•]|[-+>](?! +\d)|\d{1,2}[.)])[ \t]+|```\w*$)+/gm
const BULLET_IN_LINE = /(?<=\s)(?:[-*•]|\d{1,2}[.)]) /g
/** "[T]he owl" marks a change of case. */
const BRACKETED_INITIAL = /^(\P{L}{0,4})\[(\p{L})\](?=\p{L})/u

/** Text that is taken from a page has each heading's link to itself: a ¶, or an icon font's character. */
const PERMALINK = /(?<=\S)[¶\p{Co}](?![\p{L}\p{N}])/gu

const withoutStrong = (quote: string): string => quote.replace(STRONG, '$1')

/** The marks inside a code span are its text. */
function withoutInlineMarks(quote: string): string {
  const codes: string[] = []
  const parked = quote.replaceAll('\uffff', '').replace(CODE, (_, __, code: string) => {
    codes.push(code)
    return '\uffff'
  })
  return withoutStrong(parked.replace(LINK, '$1'))
    .replace(EMPHASIS, '$2')
    .replace(ESCAPE, '$1')
    .replace(PERMALINK, '')
    .replace(BRACKETED_INITIAL, '$1$2')
    .replace(/\uffff/g, () => codes.shift() ?? '')
}

/** The quote with ever fewer marks. The text may have some of them itself. */
export function spellingsOf(quote: string): string[] {
  const inline = withoutInlineMarks(quote)
  const blocks = withoutInlineMarks(quote.replace(LINE_MARKS, BLOCK_MARK))
  return [...new Set([quote, withoutStrong(quote), inline, blocks])]
}

/** As the last of `spellingsOf`, for list items that were joined on one line. */
export const withoutBulletsInLine = (spelling: string): string => spelling.replace(BULLET_IN_LINE, BLOCK_MARK)

/** The quote without the marks that the passage lacks. Markdown or reStructuredText read as text has some itself. */
export function withMarksOf(passage: string, quote: string): string {
  const spaced = passage.replace(/\s+/g, ' ')
  const unlessOwn = (marked: string, _: string, inner: string): string =>
    spaced.includes(marked) ? marked : inner
  return quote.replace(/\s+/g, ' ').replace(CODE, unlessOwn).replace(EMPHASIS, unlessOwn)
}
