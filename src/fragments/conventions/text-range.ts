// RFC 5147, "URI Fragment Identifiers for the text/plain Media Type".
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count, defined, every } from '../convention.js'

/** Positions lie between units, from 0. Without `end`, the span runs to the end of the text. */
export interface TextSpan {
  unit: 'char' | 'line'
  start: number
  end?: number | undefined
}

export type IntegrityCheck = ({ type: 'length'; value: number } | { type: 'md5'; value: string }) & {
  charset?: string | undefined
}

export interface TextRange extends TextSpan {
  kind: 'text-range'
  checks?: IntegrityCheck[] | undefined
}

export function parseSpan(text: string): TextSpan | undefined {
  const [, unit, from, comma, to] = /^(char|line)=(\d*)(?:(,)(\d*))?$/.exec(text) ?? []
  if (!from && !to) return undefined
  const start = count(from || '0')
  const end = comma ? (to ? count(to) : undefined) : start
  return start > (end ?? start) ? undefined : defined({ unit: unit as TextSpan['unit'], start, end })
}

export const formatSpan = ({ unit, start, end }: TextSpan): string =>
  `${unit}=${start}${end === start ? '' : `,${end ?? ''}`}`

export function describeSpan({ unit, start, end }: TextSpan): string {
  const noun = unit === 'char' ? 'character' : 'line'
  if (end === start) return `the point after ${noun} ${start}`
  return end === start + 1 ? `${noun} ${end}` : `${noun}s ${start + 1} to ${end ?? 'the end'}`
}

function parseCheck(text: string): IntegrityCheck[] | undefined {
  // Section 3.1: unknown checks are ignored.
  if (/^(?!(length|md5|char|line|match)=)[\w-]+=/.test(text)) return []
  const [, length, md5, charset] =
    /^(?:length=(\d+)|md5=([\da-fA-F]{32}))(?:,([\w!$%&'+^{}~:.-]+))?$/.exec(text) ?? []
  if (length) return [defined({ type: 'length', value: count(length), charset })]
  return md5 ? [defined({ type: 'md5', value: md5.toLowerCase(), charset })] : undefined
}

/** The fields that the checks add to a reading, or `undefined` if one is malformed. */
export function parseChecks(texts: string[]): Pick<TextRange, 'checks'> | undefined {
  const checks = every(texts, parseCheck)?.flat()
  return checks && (checks.length ? { checks } : {})
}

export const formatChecks = (checks: IntegrityCheck[] = []): string =>
  checks.map(({ type, value, charset }) => `;${type}=${value}${charset ? `,${charset}` : ''}`).join('')

/**
 * Reads `char=` or `line=`, with `length` and `md5` checks.
 *
 * @example
 * parseTextRange('line=10,20') // { kind: 'text-range', unit: 'line', start: 10, end: 20 }
 */
export function parseTextRange(fragment: string): TextRange | undefined {
  checkFragment(fragment)
  const [first = '', ...rest] = fragment.split(';')
  const span = parseSpan(first)
  const checks = span && parseChecks(rest)
  return span && checks && { kind: 'text-range', ...span, ...checks }
}

/**
 * Writes `char=` or `line=`.
 *
 * @example
 * formatTextRange({ kind: 'text-range', unit: 'char', start: 4 }) // 'char=4,'
 */
export function formatTextRange(range: TextRange): string {
  withFields(range, 'unit')
  return formatSpan(range) + formatChecks(range.checks)
}

export const textRange: Convention<TextRange> = {
  kind: 'text-range',
  parse: parseTextRange,
  format: formatTextRange,
  describe: (range) =>
    `In plain text, ${describeSpan(range)}${range.checks ? `, if the text's ${range.checks.map(({ type }) => type).join(' and ')} agrees` : ''}`,
  rule: [
    /^(char|line)=/i,
    'RFC 5147 takes a lowercase char= or line=, then N or START,END with the start not above the end',
  ],
}
