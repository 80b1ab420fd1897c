// A table as a stream of links.
import { Failure } from '../failure.js'
import { type ByteStream, openByteStream } from '../io/byte-text.js'
import { delimiterNamed } from '../io/delimiter-flag.js'
import { openInput, peek } from '../io/files.js'
import { warn } from '../io/terminal.js'
import type { LineFault, LinkBatch, Operation } from '../lists/batch.js'
import { type Doubts, watchForDoubts } from '../lists/doubts.js'
import { columnOf } from './columns.js'
import type { TableFlags } from './flags.js'
import { findHeader, type Header, isFilled } from './header.js'
import { quoted, readRows, type SavedRow } from './records.js'
import type { LinkSource } from './template.js'

const HEAD_SIZE = 256 * 1024
const WORKBOOK = /^(PK\x03\x04|\xd0\xcf\x11\xe0)/

export interface RowBatch extends LinkBatch {
  rows: SavedRow[]
}

export interface LinkTable {
  header: Header
  stream: ByteStream
  /** The first bytes. */
  head: Buffer
  /** The rows below the header. An empty one has an empty link. */
  batches: AsyncIterable<RowBatch>
}

const badRow = (message: string): LineFault => ({ code: 'INVALID_VALUE', message })

/** A quote that is left open swallows the rows below, up to the next quote. */
const hasSwallowedRows = ({ cells, source }: SavedRow): boolean =>
  /[\r\n]/.test(source) && cells.some((cell) => /[\r\n]/.test(cell) && !source.includes(quoted(cell)))

function delimiterOf({ delimiter }: TableFlags): string | undefined {
  const character = delimiterNamed(delimiter)
  if (character === undefined || /^[\t !#-~]$/.test(character)) return character
  throw new Failure('--delimiter is one ASCII character other than a quote, or "tab"')
}

function linkReader(
  source: LinkSource,
  { names }: Header,
  { toText }: ByteStream,
  doubts: Doubts | undefined,
): (row: SavedRow) => string | LineFault {
  const places = source.columns.map((name) => columnOf(name, names))
  const warned = new Set<string>()
  const warnOnce = (line: number, message: string): void => {
    if (!warned.has(message)) warn(`line ${line}: ${message}`)
    warned.add(message)
  }
  return (row) => {
    const { cells, line } = row
    const label = cells.find(isFilled)
    if (label === undefined) return ''
    if (hasSwallowedRows(row)) return badRow('A quote is never closed')
    if (cells.length > names.length || places.some((place) => place >= cells.length)) {
      const advice =
        cells.length > names.length ? '; quote a cell that holds the delimiter, or give --delimiter' : ''
      return badRow(`The header has ${names.length} cells and this row has ${cells.length}${advice}`)
    }
    if (cells.length < names.length) warnOnce(line, 'Rows that are shorter than the header get empty cells')
    doubts?.ofLabel(label, line)
    for (const place of places) doubts?.ofText(cells[place] as string, line)
    const used = places.map((place) => toText(cells[place] as string))
    const link = source.linkOf(used)
    if (typeof link === 'string' && !used.some(isFilled))
      warnOnce(line, 'Every cell that the link takes is empty')
    return link
  }
}

async function* skip(chunks: AsyncIterable<Buffer>, count: number): AsyncGenerator<Buffer> {
  let left = count
  for await (const chunk of chunks) {
    yield chunk.subarray(left)
    left = Math.max(0, left - chunk.length)
  }
}

export async function openTable(
  operation: Operation,
  source: LinkSource,
  flags: TableFlags,
): Promise<LinkTable> {
  const delimiter = delimiterOf(flags)
  const stream = await openByteStream(await openInput(flags.csv), flags.encoding)
  const { head, chunks } = await peek(stream.chunks, HEAD_SIZE)
  const headText = head.toString('latin1')
  if (WORKBOOK.test(headText)) throw new Failure('That is a workbook, not a CSV file; save its sheet as CSV')
  if (headText.includes('\0\0'))
    throw new Failure('The table is binary or UTF-32, not text; save it as UTF-8')

  const header = await findHeader(headText, { wanted: source.columns, delimiter, toText: stream.toText })
  const linkOf = linkReader(
    source,
    header,
    stream,
    operation.warnsOfDoubts ? watchForDoubts(stream) : undefined,
  )
  // Reading starts at the header, since csv-parse is slow on each row that is not as wide as its first.
  const above = header.preamble + header.above.map((row) => row.source + row.lineEnd).join('')
  async function* batches(): AsyncGenerator<RowBatch> {
    for await (const read of readRows(skip(chunks, above.length), header.delimiter, header.row.line)) {
      const rows = read.filter(({ line }) => line > header.row.line)
      yield { rows, links: rows.map(linkOf), lines: rows.map(({ line }) => line) }
    }
  }
  return { header, stream, head, batches: batches() }
}
