import { defined } from '../fragments/convention.js'
import type { TextDirective } from '../fragments/conventions/text.js'
import { findDirective } from './find-directive.js'
import { countBelow, type Folded, type Span } from './fold.js'
import { isWordBoundary } from './word-boundary.js'

/** The specification advises quoting exactly below this length. */
const EXACT_LENGTH = 300
const TERM_LENGTHS = [12, 24, 48, 96, 192, 384]
/** Blocks, and whitespace that a browser renders as it is. A term that crossed one would not match there. */
const HARD_BREAK = /[\n\r\t\f\u2029]/

/** The whole words from `from` towards `limit`, for about `length` characters or up to a hard break. */
function reach(text: string, from: number, limit: number, length: number): string {
  const step = Math.sign(limit - from)
  const ahead = (at: number): string => text[step < 0 ? at - 1 : at] as string
  let at = from
  while (at !== limit && /\s/.test(ahead(at))) at += step
  const begin = at
  while (
    at !== limit &&
    !HARD_BREAK.test(ahead(at)) &&
    (Math.abs(at - begin) < length || !isWordBoundary(text, at))
  )
    at += step
  return text.slice(Math.min(begin, at), Math.max(begin, at)).trim().replace(/\s+/g, ' ')
}

function* candidates(text: string, { start, end }: Span): Generator<TextDirective> {
  const quote = text.slice(start, end)
  const exact = quote.length < EXACT_LENGTH && !HARD_BREAK.test(quote)
  const isShort = exact && quote.split(/\s+/).length <= 3
  for (const length of TERM_LENGTHS) {
    const first = exact
      ? quote.replace(/\s+/g, ' ')
      : reach(text, start, end, Math.min(length, quote.length / 3 + 12))
    const last = exact ? '' : reach(text, end, start, Math.min(length, quote.length / 3 + 12))
    // One long word is both ends of its own range.
    const terms =
      first === last && !/\s/.test(quote) ? { start: first } : { start: first, end: last || undefined }
    if (!isShort) yield defined(terms)
    const prefix = reach(text, start, 0, length) || undefined
    const suffix = reach(text, end, text.length, length) || undefined
    yield defined({ prefix, ...terms, suffix })
  }
  // Terms of one word each cannot overlap.
  yield defined({ start: reach(text, start, end, 1), end: reach(text, end, start, 1) || undefined })
}

/** The shortest directive whose first match is exactly this span, which has no whitespace at its ends. */
export function makeDirective(
  text: Folded,
  span: Span,
  accepts = (_: TextDirective): boolean => true,
): TextDirective | undefined {
  const unitsOf = ({ start, end }: Span): string =>
    `${countBelow(text.origins, start)}-${countBelow(text.origins, end)}`
  for (const directive of candidates(text.source, span)) {
    const found = findDirective(text, directive)
    if (found && unitsOf(found) === unitsOf(span) && accepts(directive)) return directive
  }
  return undefined
}
