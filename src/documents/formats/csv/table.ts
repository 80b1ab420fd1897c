import { HpurlError } from '../../../base/error.js'
import { once } from '../../once.js'
import type { Content } from '../../reader.js'
import { detectDelimiter } from './delimiter.js'
import { recordsFrom } from './records.js'

/** Excel's way to state the delimiter. It is not a row. */
const SEP_LINE = /^"?sep=([^\r\n])"?(?:\r\n?|\n)/i
/** The place of every so many rows is noted, so that a later question need not start at the top. */
const BOOKMARK_ROWS = 8

export interface Row {
  fields: string[]
  /** From 1, as the line that it starts on. */
  number: number
  line: number
  /** The greatest number of fields in this row or one above it. */
  widest: number
}

export interface Table {
  delimiter: string
  /** The rows from `first` to the end, perhaps after some above it. Each is parsed only when it is asked for. */
  rowsFrom(first: number): Generator<Row>
  size(): { height: number; width: number }
  /** The table has at least this many rows. It is known without parsing. */
  leastHeight(): number
}

/** A line of spaces is as blank as an empty one. A quoted empty field is a row. */
const isBlank = (fields: string[]): boolean => fields.length === 1 && /^[ \t]+$/.test(fields[0] as string)

/** Counts the lines that end outside quotes and are not blank. It stops at a quote whose sense it cannot tell. */
function countRows(text: string, delimiter: string): number {
  let rows = 0
  let hasContent = false
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (character === '\n' || character === '\r') {
      if (hasContent) rows++
      hasContent = false
    } else if (character === '"') {
      const opens = at === 0 || '"\r\n'.includes(text.charAt(at - 1)) || text.endsWith(delimiter, at)
      at = opens ? text.indexOf('"', at + 1) : -1
      if (at < 0) break
      hasContent ||= text[at - 1] !== ' ' && text[at - 1] !== '\t'
    } else if (character !== ' ' && character !== '\t') hasContent = true
  }
  return rows
}

export function tableOf(content: Content, usualDelimiter: string): Table {
  const stated = SEP_LINE.exec(content.text())?.[1]
  const delimiter = content.options.delimiter ?? stated ?? detectDelimiter(content.text(), usualDelimiter)
  if (!/^[^"\r\n]+$/.test(delimiter))
    throw new HpurlError('INVALID_OPTION', 'A delimiter is one or more characters, and no quote or line end')
  const bookmarks = { lines: [stated ? 2 : 1], widths: [0] }

  function* rowsFrom(first: number): Generator<Row> {
    const bookmark = Math.min(Math.floor((first - 1) / BOOKMARK_ROWS), bookmarks.lines.length - 1)
    let number = bookmark * BOOKMARK_ROWS
    let widest = bookmarks.widths[bookmark] as number
    for (const { fields, line } of recordsFrom(content, delimiter, bookmarks.lines[bookmark] as number)) {
      if (isBlank(fields)) continue
      if (number === bookmarks.lines.length * BOOKMARK_ROWS) {
        bookmarks.lines.push(line)
        bookmarks.widths.push(widest)
      }
      widest = Math.max(widest, fields.length)
      yield { fields, number: ++number, line, widest }
    }
  }

  const size = once(() => {
    let last: Row | undefined
    for (const row of rowsFrom(Infinity)) last = row
    return { height: last?.number ?? 0, width: last?.widest ?? 0 }
  })

  const leastHeight = once(() => countRows(content.text(), delimiter) - (stated ? 1 : 0))
  return { delimiter, rowsFrom, size, leastHeight }
}
