import { formatCsv } from '../../../fragments/conventions/csv.js'
import type { Citation, Content } from '../../reader.js'
import { unitSearch } from '../../unit-search.js'
import { citeBlock } from './blocks.js'
import { spellRecord } from './records.js'
import type { Row, Table } from './table.js'

/** Each row is searched once for every line of the quote. */
const MAX_QUOTED_ROWS = 20

function citeCells(table: Table, quote: string, { options }: Content): Citation[] {
  const search = unitSearch(quote, options, ({ row, column }: { row: number; column: number }) =>
    formatCsv({ kind: 'csv', unit: 'cell', selections: [{ rows: [row, row], columns: [column, column] }] }),
  )
  for (const { fields, number } of table.rowsFrom(1)) {
    for (const [index, field] of fields.entries()) search.add(field, { row: number, column: index + 1 })
  }
  return search.finish()
}

/** Seeks the quote in each run of `height` rows. */
function citeRows(
  table: Table,
  quote: string,
  { options }: Content,
  { height, spell }: { height: number; spell(row: Row): string },
): Citation[] {
  const search = unitSearch(quote, options, (last: number) =>
    formatCsv({ kind: 'csv', unit: 'row', selections: [{ rows: [last - height + 1, last] }] }),
  )
  const run: string[] = []
  for (const row of table.rowsFrom(1)) {
    if (run.push(spell(row)) > height) run.shift()
    if (run.length === height) search.add(run.join('\n'), row.number)
  }
  return search.finish()
}

/** The cell that holds the quote, or else the rows or the block, as they are copied from an editor or from a spreadsheet. */
export function citeInTable(table: Table, quote: string, content: Content): Citation[] {
  const { delimiter } = table
  const { offsetAfter } = content.lines()
  const spellings = [
    quote.includes(delimiter) && (({ fields }: Row) => spellRecord(fields, delimiter)),
    /\S\s+\S/.test(quote) && (({ fields }: Row) => fields.join('\t')),
    quote.includes('"') &&
      (({ line }: Row) => content.text().slice(offsetAfter(line - 1), offsetAfter(line))),
  ].filter((spell) => spell !== false)
  const lines = quote.trim().split(/\s*[\r\n]\s*/).length
  const heights = new Set([1, Math.min(lines, MAX_QUOTED_ROWS)])

  let citations = citeCells(table, quote, content)
  for (const height of heights) {
    for (const spell of spellings) {
      if (citations.length === 0) citations = citeRows(table, quote, content, { height, spell })
    }
  }
  return citations.length ? citations : citeBlock(table, quote, content)
}
