// draft-wilde-text-fragment-06. RFC 5147 left "match=" out.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, every } from '../convention.js'
import { escapeExpression } from '../escape.js'
import {
  describeSpan,
  formatChecks,
  formatSpan,
  type IntegrityCheck,
  parseChecks,
  parseSpan,
  type TextSpan,
} from './text-range.js'

export interface TextMatch {
  kind: 'match'
  /** Their union is selected. A `pattern` is a POSIX basic regular expression. */
  parts: ({ pattern: string } | TextSpan)[]
  checks?: IntegrityCheck[] | undefined
}

const parsePart = (text: string): TextMatch['parts'][number] | undefined =>
  /^match=./s.test(text) ? { pattern: percentDecode(text.slice(6).replaceAll('\\;', ';')) } : parseSpan(text)

/**
 * Reads `match=`, alone or joined by `;` with other parts.
 *
 * @example
 * parseMatch('match=[rR]fc') // { kind: 'match', parts: [{ pattern: '[rR]fc' }] }
 */
export function parseMatch(fragment: string): TextMatch | undefined {
  checkFragment(fragment)
  const items = fragment.split(/(?<!\\);/)
  const firstCheck = items.findLastIndex((item) => /^(match|char|line)=/.test(item)) + 1
  const parts = every(items.slice(0, firstCheck), parsePart)
  const checks = parts?.some((part) => 'pattern' in part) && parseChecks(items.slice(firstCheck))
  return parts && checks ? { kind: 'match', parts, ...checks } : undefined
}

/**
 * Writes `match=`.
 *
 * @example
 * formatMatch({ kind: 'match', parts: [{ pattern: 'a;' }] }) // 'match=a%3B'
 */
export function formatMatch(reading: TextMatch): string {
  const { parts, checks } = withFields(reading, 'parts')
  return (
    parts
      .map((part) =>
        'pattern' in part
          ? `match=${escapeExpression(part.pattern).replaceAll(';', '%3B')}`
          : formatSpan(part),
      )
      .join(';') + formatChecks(checks)
  )
}

export const match: Convention<TextMatch> = {
  kind: 'match',
  parse: parseMatch,
  format: formatMatch,
  describe: ({ parts }) =>
    `In plain text, ${parts.map((part) => ('pattern' in part ? `every match of ${part.pattern}` : describeSpan(part))).join(', and ')}`,
  rule: [/^match=/, 'match= takes a basic regular expression, then more parts or checks after ";"'],
}
