import { defined } from '../fragments/convention.js'
import type { TextDirective } from '../fragments/conventions/text.js'
import { cursorFor } from './cursor.js'
import { findDirective } from './find-directive.js'
import { countBelow, type Folded, type Span } from './fold.js'
import { isWordBoundary, mayBeWordBoundary } from './word-boundary.js'

/** The specification advises quoting exactly below this length. */
const EXACT_LENGTH = 300
const CONTEXT_LENGTHS = [12, 24, 48, 96, 192, 384]
/** A range's end must not be met again when the text around it changes. */
const MIN_END_LENGTH = 48
/** A term of this many words or fewer gets context even where it is unique. */
const FEW_WORDS = 3
/** Blocks, and whitespace that a browser renders as it is. A term that crossed one would not match there. */
const HARD_BREAK = /[\n\r\t\f\u2029]/

export interface DirectiveOptions {
  /** Ascending offsets where a browser may see other text than we do. Terms keep clear of them if they can. */
  seams?: readonly number[]
  accepts?: ((directive: TextDirective) => boolean) | undefined
}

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

const hasFewWords = (term: string): boolean => term.split(' ').length <= FEW_WORDS

/** The whole passage, or else its two ends. */
function termsOf(
  text: string,
  { start, end }: Span,
  seams: readonly number[],
  length: number,
): TextDirective {
  const passage = text.slice(start, end)
  const inside = seams.slice(countBelow(seams, start + 1), countBelow(seams, end))
  if (passage.length < EXACT_LENGTH && !HARD_BREAK.test(passage) && inside.length === 0)
    return { start: passage.replace(/\s+/g, ' ') }
  const endLength = Math.min(length, passage.length / 3)
  const first = reach(text, start, inside[0] ?? end, endLength)
  const last = reach(text, end, inside.at(-1) ?? start, endLength)
  // One long word is both ends of its own range.
  return first === passage ? { start: first } : { start: first, end: last || undefined }
}

/** The text on each side of a passage: within its own block, and beyond it. */
function contextOf(text: string, { start, end }: Span, seams: readonly number[], length: number) {
  const prefix = reach(text, start, seams[countBelow(seams, start + 1) - 1] ?? 0, length) || undefined
  const suffix = reach(text, end, seams[countBelow(seams, end)] ?? text.length, length) || undefined
  const isPastBlock = (at: number, step: number): boolean => {
    while (/[^\S\u2029]/.test(text.charAt(at))) at += step
    return text[at] === '\u2029'
  }
  const inBlock = {
    prefix: isPastBlock(start - 1, -1) ? undefined : prefix,
    suffix: isPastBlock(end, 1) ? undefined : suffix,
  }
  return {
    inBlock,
    beyond: [
      { ...inBlock, suffix },
      { ...inBlock, prefix },
      { prefix, suffix },
      // One side may cross a seam where the other does not.
      { prefix },
      { suffix },
    ],
  }
}

/** The likeliest to land in a browser first. Styles decide what stands between blocks, so context there comes late. */
function* candidates(text: string, span: Span, seams: readonly number[]): Generator<TextDirective> {
  const termsFor = (length: number): TextDirective =>
    termsOf(text, span, seams, Math.max(length, MIN_END_LENGTH))
  for (const length of CONTEXT_LENGTHS) {
    const terms = termsFor(length)
    if (!hasFewWords(terms.start) && !hasFewWords(terms.end ?? terms.start)) yield terms
    yield { ...terms, ...contextOf(text, span, seams, length).inBlock }
  }
  for (const length of CONTEXT_LENGTHS)
    for (const context of contextOf(text, span, seams, length).beyond)
      yield { ...termsFor(length), ...context }
  // Terms of one word each cannot overlap.
  yield termsOf(text, span, seams, 1)
}

/** Whether a range's end stands only once, so that a changed text loses the range and does not stretch it. */
function hasFirmEnd(text: Folded, { end, suffix }: TextDirective): boolean {
  const standsOnce = (term: string): boolean => {
    const { next } = cursorFor(text, term)
    const first = next(0)
    return first >= 0 && next(first + 1) < 0
  }
  return !end || standsOnce(end) || (!!suffix && [`${end} ${suffix}`, end + suffix].some(standsOnce))
}

/** The seams at a passage's own edges are given up first, so that its context may reach to the next ones. */
function fewerSeams(text: string, { start, end }: Span, seams: readonly number[]): number[] {
  const [from, to] = [text.slice(0, start).trimEnd().length, text.length - text.slice(end).trimStart().length]
  const kept = seams.filter((seam) => seam < from || seam > to || (seam > start && seam < end))
  return kept.length < seams.length ? kept : []
}

/** A directive whose first match is exactly this span, which has no whitespace at its ends. It crosses no seam. */
export function makeClearDirective(
  text: Folded,
  span: Span,
  { seams = [], accepts = () => true }: DirectiveOptions = {},
): TextDirective | undefined {
  const unitsOf = ({ start, end }: Span): string =>
    `${countBelow(text.origins, start)}-${countBelow(text.origins, end)}`
  const tried = new Set<string>()
  const selectsSpan = (found?: Span): boolean => !!found && unitsOf(found) === unitsOf(span)
  let withLooseEnd: TextDirective | undefined
  let withRival: TextDirective | undefined
  for (const { prefix, start, end, suffix } of candidates(text.source, span, seams)) {
    const directive = defined({ prefix, start, end, suffix })
    const spelling = JSON.stringify(directive)
    if (tried.has(spelling)) continue
    tried.add(spelling)
    if (!selectsSpan(findDirective(text, directive)) || !accepts(directive)) continue
    if (!selectsSpan(findDirective(text, directive, mayBeWordBoundary))) withRival ??= directive
    else if (hasFirmEnd(text, directive)) return directive
    else withLooseEnd ??= directive
  }
  return withLooseEnd ?? withRival
}

/** As `makeClearDirective`, but it crosses seams where it must. */
export function makeDirective(
  text: Folded,
  span: Span,
  options: DirectiveOptions = {},
): TextDirective | undefined {
  const { seams = [], accepts } = options
  const clear = makeClearDirective(text, span, options)
  if (clear || seams.length === 0) return clear
  return makeDirective(text, span, { seams: fewerSeams(text.source, span, seams), accepts })
}
