// Writes a table back as it was saved, byte for byte, with one more cell in each row.
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js'
import { decode } from '../../documents/source/decode.js'
import { FAILED, Failure } from '../failure.js'
import { writeWhole } from '../io/whole-output.js'
import type { Operation } from '../lists/batch.js'
import { runInOrder, type Totals } from '../lists/in-order.js'
import type { TableFlags } from './flags.js'
import type { Header } from './header.js'
import { quoted, type SavedRow } from './records.js'
import type { LinkTable, RowBatch } from './table.js'

const MULTIBYTE = /^(big5|euc-|gb|iso-2022|shift_jis)/
/** Any of the usual delimiters, since the table may be opened with another than its own. */
const NEEDS_QUOTES = /[",;\t|\r\n]/
const MAX_BAD_ROWS = 100

export interface NewColumn {
  name: string
  /** Whether one failed row means that nothing is written. */
  isAllOrNothing: boolean
}

/** A name as byte text in the table's encoding. All other new cells are ASCII. */
function nameAsSaved(name: string, { stream, head }: LinkTable): string {
  if (/^[ -~]*$/.test(name)) return name
  const encoding =
    stream.encoding ?? decode(head.subarray(0, head.lastIndexOf('\n') + 1 || undefined)).encoding
  if (encoding === 'utf-8') return Buffer.from(name).toString('latin1')
  try {
    const encode = MULTIBYTE.test(encoding)
      ? createMultibyteEncoder(encoding)
      : createSinglebyteEncoder(encoding)
    return Buffer.from(encode(name)).toString('latin1')
  } catch {
    throw new Failure(`The table is in ${encoding}, which cannot spell "${name}"; give another --column`)
  }
}

function rowWriter({ delimiter, row: header }: Header): (row: SavedRow, cell: string) => string {
  const width = header.cells.length
  const quotesAll = header.source === header.cells.map(quoted).join(delimiter)
  return ({ cells, source, lineEnd }, cell) => {
    // A blank line or a title stays as it is, unless it was padded to the table's width.
    if (cell === '')
      return source + (source && width > 1 && cells.length === width ? delimiter : '') + lineEnd
    const spelled =
      quotesAll || NEEDS_QUOTES.test(cell) || cell.includes(delimiter.charAt(0)) ? quoted(cell) : cell
    return source + delimiter.repeat(Math.max(1, width - cells.length + 1)) + spelled + lineEnd
  }
}

export function addColumn(
  table: LinkTable,
  column: NewColumn,
  operation: Operation,
  flags: TableFlags,
): Promise<Totals> {
  const { header, stream, batches } = table
  const withCell = rowWriter(header)
  const above = header.above.map((row) => withCell(row, '')).join('')
  const top = header.preamble + above + withCell(header.row, nameAsSaved(column.name, table))

  return writeWhole(flags.out, async (append) => {
    await append(stream.toSaved(top))
    const emit = async (cells: string[], { rows }: RowBatch, { failures }: Totals): Promise<void> => {
      if (column.isAllOrNothing && failures >= MAX_BAD_ROWS)
        throw new Failure(`Stopped after ${failures} bad rows; nothing was written`, FAILED)
      await append(stream.toSaved(rows.map((row, index) => withCell(row, cells[index] ?? '')).join('')))
    }
    const totals = await runInOrder(operation, { batches, jobs: flags.jobs, emit })
    if (column.isAllOrNothing && totals.failures)
      throw new Failure(`${totals.failures} of ${totals.links} rows failed; nothing was written`, FAILED)
    return totals
  })
}
