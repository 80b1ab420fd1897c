// W3C XPointer Framework, "Scheme-Based Pointer".

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeExpression } from '../escape.js'
import { isNcName } from './xml-id.js'

export interface XPointerPart {
  scheme: string
  /** With the `^` escapes removed. */
  data: string
}

export interface XPointer {
  kind: 'xpointer'
  /** Tried from left to right; the first that selects something wins. */
  parts: XPointerPart[]
}

const KNOWN_SCHEMES = ['element', 'xmlns', 'xpath1', 'xpointer']

/** Where the parenthesis that is open at `start` closes, or -1. */
function closingParenthesis(text: string, start: number): number {
  for (let at = start, depth = 1; at < text.length; at++) {
    if (text[at] === '^') {
      if (!'()^'.includes(text[++at] ?? ' ')) break
    } else if (text[at] === '(') depth++
    else if (text[at] === ')' && --depth === 0) return at
  }
  return -1
}

/**
 * Reads a series of `scheme(data)` parts.
 *
 * @example
 * parseXPointer('element(/1/2)') // { kind: 'xpointer', parts: [{ scheme: 'element', data: '/1/2' }] }
 */
export function parseXPointer(fragment: string): XPointer | undefined {
  checkFragment(fragment)
  const text = percentDecode(fragment)
  const parts: XPointerPart[] = []
  for (let at = 0; at < text.length; ) {
    const open = text.indexOf('(', at)
    const close = open < 0 ? -1 : closingParenthesis(text, open + 1)
    const scheme = at ? text.slice(at, open).trimStart() : text.slice(0, open)
    const names = scheme.split(':')
    if (close < 0 || names.length > 2 || !names.every(isNcName)) return undefined
    parts.push({ scheme, data: text.slice(open + 1, close).replace(/\^(.)/g, '$1') })
    at = close + 1
  }
  return parts.length ? { kind: 'xpointer', parts } : undefined
}

function formatPart({ scheme, data }: XPointerPart): string {
  const escaped = data.replaceAll('^', '^^')
  const balanced = closingParenthesis(`${escaped})`, 0) === escaped.length
  return `${scheme}(${balanced ? escaped : escaped.replace(/[()]/g, '^$&')})`
}

/**
 * Writes an XPointer.
 *
 * @example
 * formatXPointer({ kind: 'xpointer', parts: [{ scheme: 'xpath1', data: '//b' }] }) // 'xpath1(//b)'
 */
export function formatXPointer(reading: XPointer): string {
  const { parts } = withFields(reading, 'parts')
  return escapeExpression(parts.map(formatPart).join(''))
}

export const xpointer: Convention<XPointer> = {
  kind: 'xpointer',
  parse(fragment, { typed }) {
    const pointer = parseXPointer(fragment)
    return typed || pointer?.parts.some(({ scheme }) => KNOWN_SCHEMES.includes(scheme)) ? pointer : undefined
  },
  format: formatXPointer,
  describe: ({ parts }) => `The XML nodes that ${parts.map(formatPart).join(', then ')} selects`,
  rule: [
    /(element|xmlns|xpath1|xpointer)\(/,
    'In an XPointer, parentheses must balance, and "^" may only escape "(", ")" and "^"',
  ],
}
