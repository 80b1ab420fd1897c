// RFC 7111, "URI Fragment Identifiers for the text/csv Media Type".

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count, every } from '../convention.js'

/** From 1; `'*'` is the last. */
export type CsvPosition = number | '*'
export type CsvSpan = [first: CsvPosition, last: CsvPosition]

/** Rows alone, columns alone, or both for cells. */
export interface CsvSelection {
  rows?: CsvSpan
  columns?: CsvSpan
}

export interface Csv {
  kind: 'csv'
  unit: 'row' | 'col' | 'cell'
  selections: CsvSelection[]
}

const SPAN = /^(\d+|\*)(?:-(\d+|\*))?$/
const CELLS = /^(\d+|\*),(\d+|\*)(?:-(\d+|\*),(\d+|\*))?$/

const position = (text: string): CsvPosition => (text === '*' ? text : count(text))
const span = (first: string, last = first): CsvSpan => [position(first), position(last)]

function parseSelection(unit: string | undefined, text: string): CsvSelection | undefined {
  if (unit === 'cell') {
    const [, row, column, lastRow, lastColumn] = CELLS.exec(text) ?? []
    return row && column ? { rows: span(row, lastRow), columns: span(column, lastColumn) } : undefined
  }
  const [, first, last] = SPAN.exec(text) ?? []
  return first ? { [unit === 'row' ? 'rows' : 'columns']: span(first, last) } : undefined
}

/**
 * Reads `row=`, `col=` or `cell=`. Selections that are reversed or hold 0 are kept here, and select nothing.
 *
 * @example
 * parseCsv('row=5-*') // { kind: 'csv', unit: 'row', selections: [{ rows: [5, '*'] }] }
 */
export function parseCsv(fragment: string): Csv | undefined {
  checkFragment(fragment)
  const [, unit, list] = /^(row|col|cell)=(.+)$/.exec(fragment) ?? []
  const selections = list && every(percentDecode(list).split(';'), (text) => parseSelection(unit, text))
  return selections ? { kind: 'csv', unit: unit as Csv['unit'], selections } : undefined
}

function formatSelection({ rows, columns }: CsvSelection): string {
  const [first, last] = [0, 1].map((side) =>
    [rows, columns].flatMap((bounds) => bounds?.[side] ?? []).join(','),
  )
  return first === last ? `${first}` : `${first}-${last}`
}

/**
 * Writes `row=`, `col=` or `cell=`.
 *
 * @example
 * formatCsv({ kind: 'csv', unit: 'cell', selections: [{ rows: [4, 6], columns: [1, 2] }] }) // 'cell=4,1-6,2'
 */
export function formatCsv(reading: Csv): string {
  const { unit, selections } = withFields(reading, 'unit', 'selections')
  return `${unit}=${selections.map(formatSelection).join(';')}`
}

function describeSpan(noun: string, bounds?: CsvSpan): string[] {
  if (!bounds) return []
  const [first, last] = bounds.map((bound) => (bound === '*' ? 'the last' : bound))
  if (first !== last) return [`${noun}s ${first} to ${last}`]
  return [bounds[0] === '*' ? `the last ${noun}` : `${noun} ${first}`]
}

export const csv: Convention<Csv> = {
  kind: 'csv',
  parse: parseCsv,
  format: formatCsv,
  describe: ({ selections }) =>
    `In a table, ${selections.map(({ rows, columns }) => [...describeSpan('row', rows), ...describeSpan('column', columns)].join(', ')).join('; and ')}`,
  rule: [
    /^(row|col|cell)=/i,
    'RFC 7111 takes one lowercase keyword, as in row=2-5;8, col=1-* or cell=4,1-6,2',
  ],
}
