// "xpath:", as old Firefox and user scripts read it.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeExpression } from '../escape.js'

export interface XPath {
  kind: 'xpath'
  expression: string
}

/**
 * Reads `xpath:expression`.
 *
 * @example
 * parseXPath('xpath://p[2]') // { kind: 'xpath', expression: '//p[2]' }
 */
export function parseXPath(fragment: string): XPath | undefined {
  checkFragment(fragment)
  return /^xpath:./s.test(fragment)
    ? { kind: 'xpath', expression: percentDecode(fragment.slice(6)) }
    : undefined
}

/**
 * Writes `xpath:expression`.
 *
 * @example
 * formatXPath({ kind: 'xpath', expression: '//p[2]' }) // 'xpath://p[2]'
 */
export function formatXPath(reading: XPath): string {
  const { expression } = withFields(reading, 'expression')
  return escapeExpression(`xpath:${expression}`)
}

export const xpath: Convention<XPath> = {
  kind: 'xpath',
  parse: parseXPath,
  format: formatXPath,
  describe: ({ expression }) => `The first node that the XPath ${expression} selects`,
}
