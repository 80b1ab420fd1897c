// A range starts at the first copy of its first term, which for a heading is in the table of contents.
// A passage that no range can select is linked line by line, as browsers take several directives.
import { formatTextFragment } from '../../../fragments/conventions/text.js'
import type { Span } from '../../../locate/fold.js'
import type { Searchable } from '../../../locate/searchable.js'

const LINE = /\S(?:[^\n\r\u2029]*\S)?/g
const MAX_LINES = 12

const linesOf = (text: string, { start, end }: Span): Span[] =>
  Array.from(text.slice(start, end).matchAll(LINE), ({ 0: line, index }) => ({
    start: start + index,
    end: start + index + line.length,
  }))

/** A fragment that takes a browser to some lines of the passage comes before one that may not land. */
export function fragmentThatLands(text: string, search: Searchable, passage: Span): string {
  const whole = search.clearDirective(passage)
  const directives = whole
    ? [whole]
    : linesOf(text, passage)
        .slice(0, MAX_LINES)
        .flatMap((line) => search.clearDirective(line) ?? [])
  return directives.length ? formatTextFragment({ kind: 'text', directives }) : search.fragment(passage)
}
