// RFC 7111, section 4.2, "Semantics of Fragment Identifiers".
import { checkCount } from '../../../base/limit.js'
import type { Csv, CsvSpan } from '../../../fragments/conventions/csv.js'
import { COST, nodeMeter, selectionMeter } from '../../limits.js'
import { type Content, fallback, found, missing } from '../../reader.js'
import type { Outcome, Target } from '../../types.js'
import { spellRecord } from './records.js'
import type { Row, Table } from './table.js'

/** Each record is held against each selection. */
const MAX_SELECTIONS = 1000
const MANY_ROWS = 1_000_000

/** From 1, with both ends included. */
interface Range {
  first: number
  last: number
}

interface Area {
  rows: Range
  columns: Range
}

/** An area with the fields that were found in it, and the line of the first. */
interface Filled extends Area {
  records: string[][]
  line: number
}

function areasOf({ selections }: Csv, table: Table): Area[] {
  function rangeOf(span: CsvSpan | undefined, axis: 'height' | 'width'): Range {
    const [first = 1, last = Infinity] = span?.map((end) => (end === '*' ? table.size()[axis] : end)) ?? []
    return { first, last }
  }
  return selections.map(({ rows, columns }) => ({
    rows: rangeOf(rows, 'height'),
    columns: rangeOf(columns, 'width'),
  }))
}

const isForward = ({ rows, columns }: Area): boolean =>
  [rows, columns].every(({ first, last }) => first > 0 && first <= last)

/** Merges rows or columns that overlap into the one that starts first, and keeps the fragment's order. */
function merged(areas: Area[], axis: keyof Area): Area[] {
  const kept: Area[] = []
  for (const area of areas.toSorted((a, b) => a[axis].first - b[axis].first)) {
    const previous = kept.at(-1)?.[axis]
    if (previous && area[axis].first <= previous.last)
      previous.last = Math.max(previous.last, area[axis].last)
    else kept.push(area)
  }
  return areas.filter((area) => kept.includes(area))
}

/** Reads up to the row `limit`, and tells which row was the last. */
function fill(areas: Filled[], table: Table, limit: number, { options }: Content): Row | undefined {
  const metered = selectionMeter(options)
  const spend = nodeMeter(options, 'The selection')
  // Parsing is slow, so a selection of far too many rows is refused by counting them.
  const wanted = areas.filter(({ rows }) => rows.last - rows.first > MANY_ROWS)
  const height = wanted.length ? table.leastHeight() : 0
  const count = nodeMeter(options, 'The selection')
  for (const { rows, columns } of wanted) {
    const fields = columns.first === 1 ? 1 : 0
    count(Math.max(0, Math.min(rows.last, height) - rows.first + 1) * (1 + fields) * COST.selectedField)
  }
  let lastRow: Row | undefined
  for (const row of table.rowsFrom(Math.min(...areas.map(({ rows }) => rows.first)))) {
    for (const area of areas) {
      if (row.number < area.rows.first || row.number > area.rows.last) continue
      const fields = row.fields.slice(area.columns.first - 1, area.columns.last)
      spend((1 + fields.length) * COST.selectedField)
      metered(` ${fields}`)
      area.line ||= row.line
      // A row too short for the columns keeps its place, as one empty field.
      area.records.push(fields.length ? fields : [''])
    }
    lastRow = row
    if (row.number >= limit) break
  }
  return lastRow
}

const targetOf = ({ records, rows, columns, line }: Filled, delimiter: string): Target => ({
  kind: 'csv',
  text: records.map((fields) => spellRecord(fields, delimiter)).join('\n'),
  rows: records,
  row: rows.first,
  column: columns.first,
  line,
})

export function selectIn(table: Table, reading: Csv, content: Content): Outcome {
  checkCount(reading.selections, MAX_SELECTIONS, 'selections')
  const named = areasOf(reading, table)
  const forward = named.filter(isForward)
  if (forward.length === 0)
    return missing('RFC 7111 ignores a selection that is reversed, holds 0 or lies outside the table')
  const distinct =
    reading.unit === 'cell' ? forward : merged(forward, reading.unit === 'row' ? 'rows' : 'columns')
  const areas = distinct.map((area): Filled => ({ ...area, records: [], line: 0 }))

  // In a head, only the record after the last one wanted shows that this one is whole.
  const limit = Math.max(...areas.map(({ rows }) => rows.last)) + (content.partial ? 1 : 0)
  // Counting lines is far cheaper than parsing a head that cannot have enough records.
  const isTooShort = content.partial && content.lines().offsetAfter(limit - 1) === content.text().length
  const { number: height = 0, widest: width = 0 } = (!isTooShort && fill(areas, table, limit, content)) || {}
  if (content.partial && height < limit) return missing('The rows lie past the head of the stream')

  const targets = areas
    .filter(({ records, columns }) => records.length > 0 && columns.first <= width)
    .map((area) => targetOf(area, table.delimiter))
  const size = `${width} columns${height < limit ? ` and ${height} rows` : ''}`
  if (targets.length === 0) return missing(`The selection lies outside the table, which has ${size}`)
  if (forward.length < named.length)
    return fallback(targets, 'RFC 7111 ignores a selection that is reversed or holds 0')
  const overhangs = ({ last }: Range, length: number): boolean => last > length && last < Infinity
  return areas.some(({ rows, columns }) => overhangs(rows, height) || overhangs(columns, width))
    ? fallback(targets, `A part of the selection lies outside the table, which has ${size}`)
    : found(targets)
}
