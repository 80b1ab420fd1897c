import { formatPdf } from '../../../fragments/conventions/pdf.js'
import { findCitable } from '../../../locate/find-citable.js'
import { countBelow, fold, type Span } from '../../../locate/fold.js'
import { UNSEEN } from '../../../locate/ruby.js'
import type { PassageLocation, Rectangle } from '../../quotes/types.js'
import { blank, edited } from '../../quotes/views.js'
import type { Quotable } from '../../reader.js'
import type { PageText } from './file.js'
import { IN_PDF, MARGIN_LINES, shapeOf } from './quotes.js'
import { rectanglesOf } from './rectangles.js'

const ONLY_A_NUMBER = /^\W*(\d+|[ivxl]+)\W*$/
/** How many pages away a running head may stand again: facing pages have different ones. */
const NEIGHBOURS = [-2, -1, 1, 2]
/** Points left free above and beside the passage. */
const VIEW_MARGIN = { top: 36, left: 18 }
const MAX_PHRASE_WORDS = 40

interface Line extends Span {
  text: string
}

const linesOf = (text: string): Line[] =>
  Array.from(text.matchAll(/\S.*\n?/g), ({ 0: line, index }) => ({
    text: line,
    start: index,
    end: index + line.length,
  }))

/** Each page's text, in which its number and its running head and foot are passed over. */
function withoutMargins(pages: PageText[]): string[] {
  const edges = pages.map(({ text }) => {
    const lines = linesOf(text)
    return [lines.slice(0, MARGIN_LINES), lines.slice(-MARGIN_LINES).reverse()]
  })
  return pages.map(({ text }, page) => {
    const margins = (edges[page] as Line[][]).flatMap((lines, side) => {
      const isMargin = (line: Line): boolean =>
        ONLY_A_NUMBER.test(line.text) ||
        NEIGHBOURS.some((step) =>
          edges[page + step]?.[side]?.some(({ text }) => shapeOf(text) === shapeOf(line.text)),
        )
      const body = lines.findIndex((line) => !isMargin(line))
      return body < 0 ? lines : lines.slice(0, body)
    })
    return edited(
      text,
      margins.map((line) => ({ ...line, rewrite: blank })),
    )
  })
}

/** The words that make PDF.js highlight the passage. None if its search would stop at an earlier copy. */
function phraseFor(text: string, { start, end }: Span): string[] | undefined {
  const passage = text.slice(start, end).replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, '')
  // The viewer drops a quotation mark from the phrase, and then would not find it.
  const words = passage
    .split('"')
    .find((part) => part.trim())
    ?.match(/\S+/g)
    ?.slice(0, MAX_PHRASE_WORDS)
  const [first] = words ? findCitable(fold(text), words.join(' '), IN_PDF) : []
  return first && first.start >= start && first.start < end ? words : undefined
}

/** `zoom=auto` is PDF.js's. Other viewers count `zoom`'s offsets from the top, and pass over this one. */
function fragmentOf(page: number, search: string[] | undefined, rectangles: Rectangle[]): string {
  const [first] = rectangles
  const left = Math.min(...rectangles.filter((line) => line.page === page).map(({ x }) => x))
  const zoomMode: [string, number, number] | undefined = first && [
    'auto',
    Math.max(0, Math.floor(left - VIEW_MARGIN.left)),
    Math.ceil(first.y + first.height + VIEW_MARGIN.top),
  ]
  return formatPdf({ kind: 'pdf', page, zoomMode, search, phrase: search && true })
}

/** The pages as one text. */
export function quotableOf(pages: PageText[], obstacle: Quotable['obstacle']): Quotable {
  const starts = [0]
  for (const { text } of pages) starts.push((starts.at(-1) as number) + text.length + 1)
  const bodies = withoutMargins(pages)

  function locate({ start, end }: Span): PassageLocation {
    const [first, last] = [countBelow(starts, start + 1) - 1, countBelow(starts, end) - 1]
    const inPage = (index: number): Span => ({
      start: start - (starts[index] as number),
      end: end - (starts[index] as number),
    })
    const rectangles = pages.slice(first, last + 1).flatMap(({ text, runs }, step) => {
      const index = first + step
      const inBody = runs.filter((run) => first === last || bodies[index]?.[run.start] === text[run.start])
      return rectanglesOf(index + 1, inBody, inPage(index))
    })
    const { text } = pages[first] as PageText
    const bodyEnd =
      first === last ? Infinity : (bodies[first] as string).replaceAll(UNSEEN, ' ').trimEnd().length
    const search = phraseFor(text, { start: inPage(first).start, end: Math.min(inPage(first).end, bodyEnd) })
    return {
      fragment: fragmentOf(first + 1, search, rectangles),
      browserFollows: true,
      page: first + 1,
      rectangles,
    }
  }

  return {
    text: pages.map(({ text }) => text).join('\n'),
    withoutAsides: bodies.join('\n'),
    obstacle,
    locate,
  }
}
