// Gervase Markham's "Fragment Search" proposal.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count } from '../convention.js'
import { escapeText } from '../escape.js'

export interface Search {
  kind: 'search'
  terms: string
  /** From 1; a negative number counts from the end. */
  occurrence: number
}

/**
 * Reads `!s3!terms`.
 *
 * @example
 * parseSearch('!s-1!cat') // { kind: 'search', terms: 'cat', occurrence: -1 }
 */
export function parseSearch(fragment: string): Search | undefined {
  checkFragment(fragment)
  const [, minus, digits = '1', terms] = /^!s(?:(-?)(\d+))?!(.+)$/s.exec(fragment) ?? []
  const occurrence = minus ? -count(digits) : count(digits)
  return terms && occurrence ? { kind: 'search', terms: percentDecode(terms), occurrence } : undefined
}

/**
 * Writes `!s3!terms`.
 *
 * @example
 * formatSearch({ kind: 'search', terms: 'a cat', occurrence: 2 }) // '!s2!a%20cat'
 */
export function formatSearch(reading: Search): string {
  const { terms, occurrence } = withFields(reading, 'terms')
  return `!s${occurrence === 1 ? '' : occurrence}!${escapeText(terms)}`
}

export const search: Convention<Search> = {
  kind: 'search',
  parse: parseSearch,
  format: formatSearch,
  describe: ({ terms, occurrence }) =>
    `Occurrence ${Math.abs(occurrence)} of "${terms}"${occurrence < 0 ? ', from the end' : ''}`,
  rule: [/^!s-?\d*!/, 'A fragment search is !s[N]!terms, where N is not 0'],
}
