import { finished } from 'node:stream/promises'
import { type CsvError, type Options, parse } from 'csv-parse'
import { MAX_LINK_LENGTH } from '../../base/limit.js'
import { FAILED, Failure } from '../failure.js'

/** A row as it was saved. All its text is byte text. */
export interface SavedRow {
  cells: string[]
  /** The row with its quotes and delimiters, without its line end. */
  source: string
  lineEnd: string
  /** Where it starts, from 1. */
  line: number
}

/** Rows are taken as they come; their width is checked against the header later. */
const AS_SAVED: Options = {
  encoding: 'latin1',
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: MAX_LINK_LENGTH,
}
/** Short rows make many links of few bytes, so this bounds a batch. */
const BYTES_PER_BATCH = 16 * 1024

export const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`

const countLines = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0

function rowOf(cells: string[], saved: string, line: number): SavedRow {
  const lineEnd = /\r\n$|[\r\n]$/.exec(saved.slice(-2))?.[0] ?? ''
  return { cells, source: saved.slice(0, saved.length - lineEnd.length), lineEnd, line }
}

function unreadable({ code }: CsvError, line: number): Failure {
  const cause = code === 'CSV_QUOTE_NOT_CLOSED' ? 'A quote' : 'The row is over 2 MiB, or a quote in it'
  return new Failure(`line ${line}: ${cause} is never closed`, FAILED)
}

/** The rows of a stream, a few at a time, each with its source. */
export async function* readRows(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  delimiter: string,
  firstLine = 1,
): AsyncGenerator<SavedRow[]> {
  const rows: SavedRow[] = []
  let line = firstLine
  let unread = ''
  let bytesRead = 0
  const parser = parse({
    ...AS_SAVED,
    // Where a space follows each delimiter of the header, a row may still leave it out.
    delimiter: [...new Set([delimiter, delimiter.charAt(0)])],
    on_record(cells, { bytes }) {
      const saved = unread.slice(0, bytes - bytesRead)
      rows.push(rowOf(cells, saved, line))
      // csv-parse counts a CRLF inside quotes as two lines.
      line += countLines(saved)
      unread = unread.slice(saved.length)
      bytesRead = bytes
      return null
    },
  })
  const ended = finished(parser.resume()).catch((error: CsvError) => error)

  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += BYTES_PER_BATCH) {
      const piece = chunk.subarray(at, at + BYTES_PER_BATCH)
      unread += piece.toString('latin1')
      const error = await new Promise((resolve) => parser.write(piece, resolve))
      if (rows.length) yield rows.splice(0)
      if (error || unread.length > 2 * MAX_LINK_LENGTH) throw unreadable(Object(error), line)
    }
  }
  parser.end()
  const error = await ended
  if (rows.length) yield rows
  if (error) throw unreadable(error, line)
}
