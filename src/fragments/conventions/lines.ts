// Line links as GitHub and GitLab write them.
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count, defined } from '../convention.js'

/** Lines and columns count from 1. The last line is included; as on GitHub, `endColumn` is the first one left out. */
export interface Lines {
  kind: 'lines'
  start: number
  end: number
  startColumn?: number | undefined
  endColumn?: number | undefined
}

/**
 * Reads `L10`, `L10-L20`, `L3C5-L4C2` and GitLab's `L10-20`. Reversed bounds are swapped.
 *
 * @example
 * parseLines('L10-20') // { kind: 'lines', start: 10, end: 20 }
 */
export function parseLines(fragment: string): Lines | undefined {
  checkFragment(fragment)
  const found = /^L(\d+)(?:C(\d+))?(?:-L?(\d+)(?:C(\d+))?)?$/.exec(fragment)
  const numbers = found?.slice(1).map((digits) => (digits ? count(digits) : undefined)) ?? []
  const [start, startColumn, end = start, endColumn] = numbers
  if (!start || !end || numbers.includes(0)) return undefined
  const reversed = start > end || (start === end && (startColumn ?? 0) > (endColumn ?? Infinity))
  return reversed
    ? defined({ kind: 'lines', start: end, end: start, startColumn: endColumn, endColumn: startColumn })
    : defined({ kind: 'lines', start, end, startColumn, endColumn })
}

/**
 * Writes GitHub's form, which GitLab reads too.
 *
 * @example
 * formatLines({ kind: 'lines', start: 10, end: 20 }) // 'L10-L20'
 */
export function formatLines(reading: Lines): string {
  const { start, end, startColumn, endColumn } = withFields(reading, 'start')
  const place = (line: number, column?: number): string =>
    `L${line}${column === undefined ? '' : `C${column}`}`
  return (
    place(start, startColumn) + (end === start && endColumn === undefined ? '' : `-${place(end, endColumn)}`)
  )
}

export const lines: Convention<Lines> = {
  kind: 'lines',
  parse: parseLines,
  format: formatLines,
  describe({ start, end, startColumn, endColumn }) {
    const column = (number?: number): string => (number ? `, column ${number}` : '')
    return `Line ${start}${column(startColumn)}${end === start && !endColumn ? '' : ` to line ${end}${column(endColumn)}`}`
  },
  rule: [/^L\d/, 'A line link is L10, L10-L20 or L3C5-L4C2, counting from 1'],
}
