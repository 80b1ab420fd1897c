// Ka-Ping Yee's draft, "Text-Search Fragment Identifiers".

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeText } from '../escape.js'

export interface Words {
  kind: 'words'
  before: string[]
  /** The words to highlight. */
  words: string[]
  after: string[]
}

const wordsIn = (text = ''): string[] => text.split('-').filter(Boolean).map(percentDecode)
const spell = (words: string[]): string => words.map((word) => escapeText(word, /[-()]/g)).join('-')

/**
 * Reads `:words:context-(highlight)-context`.
 *
 * @example
 * parseWords(':words:a-(red-fox)') // { kind: 'words', before: ['a'], words: ['red', 'fox'], after: [] }
 */
export function parseWords(fragment: string): Words | undefined {
  checkFragment(fragment)
  const [, first, inside, last] = /^:words:([^()]*)(?:\(([^()]*)\)([^()]*))?$/.exec(fragment) ?? []
  const words = wordsIn(inside ?? first)
  const before = inside === undefined ? [] : wordsIn(first)
  return words.length ? { kind: 'words', before, words, after: wordsIn(last) } : undefined
}

/**
 * Writes `:words:…`.
 *
 * @example
 * formatWords({ kind: 'words', before: [], words: ['red', 'fox'], after: [] }) // ':words:red-fox'
 */
export function formatWords(reading: Words): string {
  const { before, words, after } = withFields(reading, 'before', 'words', 'after')
  const highlight = before.length || after.length ? `(${spell(words)})` : spell(words)
  return `:words:${[spell(before), highlight, spell(after)].filter(Boolean).join('-')}`
}

export const words: Convention<Words> = {
  kind: 'words',
  parse: parseWords,
  format: formatWords,
  describe: ({ before, words, after }) =>
    `The words "${words.join(' ')}"${before.length || after.length ? ` in "${[...before, ...words, ...after].join(' ')}"` : ''}`,
  rule: [/^:words:/, ':words: takes words joined by "-", with at most one pair of parentheses'],
}
