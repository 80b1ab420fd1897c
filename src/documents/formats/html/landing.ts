// The fragment for a passage of a page, whose styles we cannot see.
import { formatTextFragment, type TextDirective } from '../../../fragments/conventions/text.js'
import type { Span } from '../../../locate/fold.js'
import type { Searchable } from '../../../locate/searchable.js'
import { directiveInRow } from './rows.js'

const LINE = /\S(?:[^\n\r\u2029]*\S)?/g
const MAX_LINES = 12

const linesOf = (text: string, { start, end }: Span): Span[] =>
  Array.from(text.slice(start, end).matchAll(LINE), ({ 0: line, index }) => ({
    start: start + index,
    end: start + index + line.length,
  }))

/**
 * A range starts at the first copy of its first term, which for a heading is in the table of contents.
 * A passage that no range can select is linked line by line, as browsers take several directives.
 */
function clearDirectives(text: string, search: Searchable, passage: Span): TextDirective[] {
  const whole = search.clearDirective(passage)
  if (whole) return [whole]
  return linesOf(text, passage)
    .slice(0, MAX_LINES)
    .flatMap((line) => search.clearDirective(line) ?? [])
}

/** A fragment that takes a browser to some lines of the passage comes before one that may not land. */
export function fragmentThatLands(text: string, search: Searchable, passage: Span, rows: Span[]): string {
  const inRow = directiveInRow(text, passage, rows)
  const [found] = inRow ? search.passages({ kind: 'text', directives: [inRow] }) : []
  const directives =
    inRow && found?.start === passage.start ? [inRow] : clearDirectives(text, search, passage)
  return directives.length ? formatTextFragment({ kind: 'text', directives }) : search.fragment(passage)
}
