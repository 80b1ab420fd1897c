import { checkCount } from '../../../base/limit.js'
import { type Csv, type CsvSpan, formatCsv } from '../../../fragments/conventions/csv.js'
import type { Reading } from '../../../fragments/registry.js'
import { citeUnits } from '../../citations.js'
import { selectionMeter } from '../../limits.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'
import { type Table, tableOf } from './records.js'

/** Each record is held against each selection. */
const MAX_SELECTIONS = 1000

type Range = [first: number, last: number]
interface Area {
  rows: Range
  columns: Range
}

const spellRecord = (fields: string[], delimiter: string): string =>
  fields
    .map((field) =>
      /["\r\n]/.test(field) || field.includes(delimiter) || (!field && fields.length === 1)
        ? `"${field.replaceAll('"', '""')}"`
        : field,
    )
    .join(delimiter)

/** RFC 7111, section 4.2: reversed selections are dropped. Rows or columns that overlap are merged. */
function areasOf({ unit, selections }: Csv, table: Table): Area[] {
  let [height, width] = [0, 0]
  if (selections.some(({ rows = [], columns = [] }) => [...rows, ...columns].includes('*'))) {
    height = table.read((fields) => {
      width = Math.max(width, fields.length)
    })
  }
  const rangeOf = (span: CsvSpan | undefined, last: number): Range =>
    span ? (span.map((position) => (position === '*' ? last : position)) as Range) : [1, Infinity]
  const areas = selections
    .map(({ rows, columns }) => ({ rows: rangeOf(rows, height), columns: rangeOf(columns, width) }))
    .filter(({ rows, columns }) => [rows, columns].every(([first, last]) => first > 0 && first <= last))
  if (unit === 'cell') return areas

  const axis = unit === 'row' ? 'rows' : 'columns'
  const merged: Area[] = []
  for (const area of areas.toSorted((a, b) => a[axis][0] - b[axis][0])) {
    const previous = merged.at(-1)?.[axis]
    if (previous && area[axis][0] <= previous[1]) previous[1] = Math.max(previous[1], area[axis][1])
    else merged.push(area)
  }
  return areas.filter((area) => merged.includes(area))
}

export function select(document: Content, readings: Reading[]): Target[] | string | undefined {
  const reading = readings.find((candidate) => candidate.kind === 'csv')
  if (!reading) return undefined
  checkCount(reading.selections, MAX_SELECTIONS, 'selections')
  const table = tableOf(document)
  const areas = areasOf(reading, table).map((area) => ({ ...area, records: [] as string[][], line: 0 }))
  if (areas.length === 0)
    return 'RFC 7111 ignores a selection that is reversed, holds 0 or lies outside the table'

  // In a head, only the record after the last one wanted shows that this one is whole.
  const limit = Math.max(...areas.map(({ rows }) => rows[1])) + (document.partial ? 1 : 0)
  // Counting lines is far cheaper than parsing a head that cannot have enough records.
  if (document.partial && document.lines().offsetAfter(limit - 1) === document.text().length)
    return 'More is needed'
  let width = 0
  const metered = selectionMeter(document.options)
  const height = table.read((fields, row, line) => {
    width = Math.max(width, fields.length)
    for (const area of areas) {
      if (row < area.rows[0] || row > area.rows[1]) continue
      area.line ||= line
      area.records.push(fields.slice(area.columns[0] - 1, area.columns[1]))
      metered(` ${area.records.at(-1)}`)
    }
  }, limit)
  if (document.partial && height < limit) return 'More is needed'

  const targets = areas
    .filter(({ records, columns }) => records.length > 0 && columns[0] <= width)
    .map(({ records, rows, columns, line }) => {
      // A row too short for the columns keeps its place, as one empty field.
      const padded = records.map((fields) => (fields.length ? fields : ['']))
      const text = padded.map((fields) => spellRecord(fields, table.delimiter)).join('\n')
      return { kind: reading.kind, text, rows: padded, row: rows[0], column: columns[0], line }
    })
  return targets.length
    ? targets
    : `The selection lies outside the table, which has ${width} columns${height < limit ? ` and ${height} rows` : ''}`
}

/** The cell that holds the quote, or else the row. */
export function cite(document: Content, quote: string): Citation[] {
  const table = tableOf(document)
  const records: string[][] = []
  table.read((fields) => records.push(fields))
  const places = records.flatMap((fields, row) => fields.map((_, column) => [row + 1, column + 1] as const))
  const cells = citeUnits(records.flat(), quote, (index) => {
    const [row, column] = places[index] as Range
    return formatCsv({
      kind: 'csv',
      unit: 'cell',
      selections: [{ rows: [row, row], columns: [column, column] }],
    })
  })
  if (cells.length) return cells
  const rows = records.map((fields) => spellRecord(fields, table.delimiter))
  return citeUnits(rows, quote, (index) =>
    formatCsv({ kind: 'csv', unit: 'row', selections: [{ rows: [index + 1, index + 1] }] }),
  )
}

export const read = (content: Content): Reader => ({
  async follow(readings) {
    const targets = await select(content, readings)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
