// Form-encoded pairs straight after the "#", without HPURL's "?".

import { stringify } from '../../core/encode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { formPairs } from '../escape.js'
import { describePairs } from './oauth.js'

export interface Pairs {
  kind: 'pairs'
  entries: [string, string][]
}

/**
 * Reads `a=b&c=d`.
 *
 * @example
 * parsePairs('a=b+c') // { kind: 'pairs', entries: [['a', 'b c']] }
 */
export function parsePairs(fragment: string): Pairs | undefined {
  checkFragment(fragment)
  return fragment.includes('=') ? { kind: 'pairs', entries: formPairs(fragment) } : undefined
}

/**
 * Writes `a=b&c=d`.
 *
 * @example
 * formatPairs({ kind: 'pairs', entries: [['a', 'b c']] }) // 'a=b+c'
 */
export function formatPairs(reading: Pairs): string {
  const { entries } = withFields(reading, 'entries')
  return stringify(entries)
}

export const pairs: Convention<Pairs> = {
  kind: 'pairs',
  parse: parsePairs,
  format: formatPairs,
  describe: ({ entries }) => `Plain pairs: ${describePairs(entries)}`,
}
