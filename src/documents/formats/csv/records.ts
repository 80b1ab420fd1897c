import { parse } from '#csv-parse'
import { HpurlError, reasonOf } from '../../../base/error.js'
import { badDocument } from '../../limits.js'
import type { Content } from '../../reader.js'

const DELIMITERS = [',', ';', '\t', '|']
const LENIENT = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
}
/** Thrown to stop the parser once the wanted rows are read. */
const ENOUGH = Symbol()
/** Excel's way to state the delimiter. It is not a row. */
const SEP_LINE = /^"?sep=([^\r\n])"?(?:\r\n?|\n)/i

/** How many of the first rows agree on one width above 1; the header's vote and a greater width break ties. */
function agreement(sample: string, delimiter: string): number {
  const widths: number[] = []
  try {
    parse(sample, {
      ...LENIENT,
      delimiter,
      to: 50,
      on_record: (record: string[]) => void widths.push(record.length),
    })
  } catch {
    // The sample may end inside quotes; the rows before that still count.
  }
  const scoreOf = (width: number): number =>
    widths.filter((other) => other === width).length + (width === widths[0] ? 1.5 : 0) + width / 1e4
  return Math.max(
    0,
    ...widths
      .slice(0, 50)
      .filter((width) => width > 1)
      .map(scoreOf),
  )
}

function detectDelimiter(text: string, usual: string): string {
  const sample = text.slice(0, 16384)
  const candidates = [
    usual,
    ...DELIMITERS.filter((delimiter) => delimiter !== usual && sample.includes(delimiter)),
  ]
  const scores = candidates.map((delimiter) => agreement(sample, delimiter))
  const best = candidates[scores.indexOf(Math.max(...scores))] as string
  // In a file of one column, a stray ";" in some value is no delimiter: most lines would have it.
  const lines = sample.split(/[\r\n]+/, 50).filter(Boolean)
  return lines[0]?.includes(best) || lines.filter((line) => line.includes(best)).length * 2 > lines.length
    ? best
    : usual
}

export interface Table {
  delimiter: string
  /** Visits up to `limit` records with their row number and line, and tells how many there were. */
  read(visit: (fields: string[], row: number, line: number) => void, limit?: number): number
}

export function tableOf(document: Content): Table {
  const [sepLine = '', stated] = SEP_LINE.exec(document.text()) ?? []
  const text = document.text().slice(sepLine.length)
  const delimiter = document.options.delimiter ?? stated ?? detectDelimiter(text, ',')
  if (!/^[^"\r\n]+$/.test(delimiter))
    throw new HpurlError('INVALID_OPTION', 'A delimiter is one or more characters, and no quote or line end')

  const read: Table['read'] = (visit, limit = Infinity) => {
    let row = 0
    const onRecord = (fields: string[], { lines }: { lines: number }): string[] | undefined => {
      // A line of spaces is as blank as an empty one. A quoted empty field is a row.
      if (fields.length === 1 && /^[ \t]+$/.test(fields[0] as string)) return undefined
      visit(fields, ++row, lines + (sepLine ? 1 : 0) - (fields.join('').match(/[\r\n]/g)?.length ?? 0))
      if (row >= limit) throw ENOUGH
      return undefined
    }
    try {
      parse(text, { ...LENIENT, delimiter, on_record: onRecord })
    } catch (error) {
      if (error instanceof HpurlError) throw error
      // A head may end inside quotes. csv-parse's own message would quote a field at any length.
      if (error !== ENOUGH && !document.partial)
        badDocument(`The CSV is broken after row ${row}: ${reasonOf(error).slice(0, 120)}`)
    }
    return row
  }
  return { delimiter, read }
}
