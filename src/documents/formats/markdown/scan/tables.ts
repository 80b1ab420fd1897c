// GitHub Flavored Markdown, "Tables".
import type { Span } from '../../../../locate/fold.js'
import { endOfMatch, PIPE, trimmedEnd } from './characters.js'

const CELL_BORDER = /(?<!\\)\|/g
const RULE_CHARACTERS = /[|:-][|: \t-]+\r?(?![^\n])/y
const RULE_CELL = /^[ \t]*:?-+:?[ \t]*$/

/** The first `most` cells of the row between two offsets. */
export function cellsOf(text: string, start: number, end: number, most = Infinity): Span[] {
  const row = text.slice(start, trimmedEnd(text, start, end))
  const cells: Span[] = []
  for (let at = row.charCodeAt(0) === PIPE ? 1 : 0; at < row.length && cells.length < most; ) {
    const next = endOfMatch(CELL_BORDER, row, at)
    cells.push({ start: start + at, end: start + (next < 0 ? row.length : next - 1) })
    at = next < 0 ? row.length : next
  }
  return cells
}

/** How many columns a line such as `|--|:-:|` makes, or 0 if it is no such line. */
export function columnsOfRule(text: string, start: number, end: number): number {
  if (endOfMatch(RULE_CHARACTERS, text, start) < 0) return 0
  const cells = cellsOf(text, start, end)
  return cells.every((cell) => RULE_CELL.test(text.slice(cell.start, cell.end))) ? cells.length : 0
}
