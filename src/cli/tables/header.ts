// Finds a table's header and delimiter together: they are those under which the wanted columns show.
import { Failure } from '../failure.js'
import { bytesOf } from '../io/byte-text.js'
import { placesOf } from './columns.js'
import { readRows, type SavedRow } from './records.js'

const DELIMITERS = [',', ';', '\t', '|']
const MAX_ROWS_ABOVE = 100
/** A BOM, and Excel's way to state the delimiter. Neither is part of a row. */
const PREAMBLE = /^(?:\xef\xbb\xbf)?(?:"?sep=([^\r\n])"?[,;\t]*(?:\r\n?|\n))?/i

export interface Header {
  delimiter: string
  preamble: string
  /** A title, notes and empty rows. */
  above: SavedRow[]
  row: SavedRow
  names: string[]
}

interface Search {
  wanted: string[]
  delimiter: string | undefined
  toText(byteText: string): string
}

export const isFilled = (cell: string): boolean => /[^ \t]/.test(cell)

/** In a table that was typed as "id, name", the space belongs to the delimiter. */
const delimiterIn = ({ cells, source }: SavedRow, mark: string): string =>
  cells.length > 1 && source.split(`${mark} `).length >= cells.length ? `${mark} ` : mark

async function firstRows(text: string, delimiter: string, firstLine: number): Promise<SavedRow[]> {
  const rows: SavedRow[] = []
  try {
    for await (const more of readRows([bytesOf(text)], delimiter, firstLine)) {
      if (rows.push(...more.slice(0, MAX_ROWS_ABOVE + 1 - rows.length)) > MAX_ROWS_ABOVE) break
    }
  } catch (error) {
    // The head may end inside quotes, and a wrong delimiter may leave one open. The rows before still count.
    if (!(error instanceof Failure)) throw error
  }
  return rows
}

export async function findHeader(
  head: string,
  { wanted, delimiter: given, toText }: Search,
): Promise<Header> {
  const [preamble = '', stated] = PREAMBLE.exec(head) ?? []
  const known = given ?? stated
  const candidates: (Header & { found: number; filled: number })[] = []
  for (const mark of known ? [known] : DELIMITERS) {
    const rows = await firstRows(head.slice(preamble.length), `${mark} `, stated ? 2 : 1)
    for (const [index, row] of rows.entries()) {
      const delimiter = delimiterIn(row, mark)
      const names = row.cells.map(toText)
      const found = wanted.filter((name) => placesOf(name, names).length).length
      const filled = names.filter(isFilled).length
      if (filled)
        candidates.push({ delimiter, preamble, above: rows.slice(0, index), row, names, found, filled })
    }
  }
  // Among equals the sort keeps the usual delimiter and the earliest row first.
  const [best] = candidates.sort((a, b) => b.found - a.found || b.filled - a.filled)
  if (best) return best
  throw new Failure(
    /[^\s,;|]/.test(head.slice(preamble.length))
      ? 'The table has no header: a quote in its first row is never closed'
      : 'The table is empty',
  )
}
