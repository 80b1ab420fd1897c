import type { CitableOptions } from '../../../locate/find-citable.js'
import { unitFinder } from '../../citations.js'
import { once } from '../../once.js'
import type { PageText } from './file.js'

/** The index of each page on which a quote starts, with its distance. */
type PageFinder = (quote: string) => Map<number, number>

/** Text that starts on the page with this index. */
interface Piece {
  index: number
  text: string
}

export const IN_PDF: CitableOptions = { guessedSpaces: true }

/** How many lines a running head or foot may have. */
export const MARGIN_LINES = 3
const PAGE_NUMBER = /^\W*(\d+|[ivxl]+)\b|\b(\d+|[ivxl]+)\W*$/

export const shapeOf = (line: string): string => line.replace(/\d+/g, '0').trim()

/** Tells the lines that number a page, or that stand at the edge of several. */
function marginTest(pages: string[][]): (line: string) => boolean {
  const counts = new Map<string, number>()
  for (const lines of pages) {
    const shapes = new Set([...lines.slice(0, MARGIN_LINES), ...lines.slice(-MARGIN_LINES)].map(shapeOf))
    for (const shape of shapes) counts.set(shape, (counts.get(shape) ?? 0) + 1)
  }
  return (line) => PAGE_NUMBER.test(line) || (counts.get(shapeOf(line)) ?? 0) > 1
}

/** The lines, and then the lines without each further one of the margin that they start with. */
function pastMargin(lines: string[], isMargin: (line: string) => boolean): string[][] {
  const forms = [lines]
  for (const line of lines.slice(0, MARGIN_LINES)) {
    if (!isMargin(line)) break
    forms.push(lines.slice(forms.length))
  }
  return forms
}

/** The ways to read on from each page into the next: with its running foot and head, and without. */
function seamsOf(texts: string[], reach: number): Piece[] {
  const pages = texts.map((text) => text.split('\n').filter((line) => line.trim()))
  const isMargin = marginTest(pages)
  return pages.slice(0, -1).flatMap((lines, index) => {
    const ends = pastMargin(lines.toReversed(), isMargin).map((form) =>
      form.toReversed().join('\n').slice(-reach),
    )
    const starts = pastMargin(pages[index + 1] ?? [], isMargin).map((form) => form.join('\n').slice(0, reach))
    return ends.flatMap((end) => starts.map((start) => ({ index, text: `${end}\n${start}` })))
  })
}

function pieceFinder(pieces: Piece[]): PageFinder {
  const find = unitFinder(
    pieces.map(({ text }) => text),
    IN_PDF,
  )
  return (quote) => {
    const pages = new Map<number, number>()
    for (const [piece, distance] of find(quote)) {
      const { index } = pieces[piece] as Piece
      pages.set(index, Math.min(distance, pages.get(index) ?? distance))
    }
    return pages
  }
}

/** Seeks a quote within pages, then from one page into the next, and then down columns. */
export function pageFinder(pages: PageText[]): PageFinder {
  const texts = pages.map(({ text }) => text)
  const inPages = unitFinder(texts, IN_PDF)
  const inSeams: PageFinder = (quote) => pieceFinder(seamsOf(texts, 2 * quote.length))(quote)
  const inColumns = once(() =>
    pieceFinder(pages.flatMap(({ columns }, index) => columns.map((text) => ({ index, text })))),
  )
  return (quote) => {
    for (const find of [inPages, inSeams]) {
      const found = find(quote)
      if (found.size) return found
    }
    return inColumns()(quote)
  }
}
