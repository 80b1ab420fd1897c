// A column or a block of cells, as it is copied from a spreadsheet or cut from the file.
import { formatCsv } from '../../../fragments/conventions/csv.js'
import { COST, nodeMeter } from '../../limits.js'
import type { Citation, Content } from '../../reader.js'
import { parseBlock } from './records.js'
import type { Table } from './table.js'

/** A block that has begun: its first row and column. */
interface Corner {
  row: number
  column: number
}

/** How many blocks may have begun and not ended, which only a table of one repeated value reaches. */
const MAX_OPEN = 100

const squeezed = (field = ''): string => field.trim().replace(/\s+/g, ' ')

function findBlock(table: Table, block: string[][], { options }: Content): Citation[] {
  const spend = nodeMeter(options, 'The list of places with this quote')
  const width = block.reduce((widest, { length }) => Math.max(widest, length), 0)
  const citations: Citation[] = []
  let open: Corner[] = []
  for (const { fields, number } of table.rowsFrom(1)) {
    const holds = ({ row, column }: Corner): boolean =>
      (block[number - row] as string[]).every((cell, index) => cell === squeezed(fields[column - 1 + index]))
    const begun = fields.map((_, index) => ({ row: number, column: index + 1 })).filter(holds)
    open = [...open.filter(holds), ...begun].slice(0, MAX_OPEN)
    for (const { row, column } of open.filter(({ row }) => number - row + 1 === block.length)) {
      spend(COST.target)
      citations.push({
        distance: 0,
        fragment: () =>
          formatCsv({
            kind: 'csv',
            unit: 'cell',
            selections: [{ rows: [row, number], columns: [column, column + width - 1] }],
          }),
      })
    }
    open = open.filter(({ row }) => number - row + 1 < block.length)
  }
  return citations
}

/** Whole cells of the rows below one another, with tabs or the table's delimiter between them. */
export function citeBlock(table: Table, quote: string, content: Content): Citation[] {
  // One column may hold the delimiter, as amounts with a decimal comma do.
  for (const delimiter of new Set(['\t', ...(quote.includes(table.delimiter) ? [table.delimiter] : [])])) {
    const block = parseBlock(quote, delimiter).records.map((fields) => fields.map((field) => squeezed(field)))
    const citations = block.length > 1 ? findBlock(table, block, content) : []
    if (citations.length) return citations
  }
  return []
}
