// Compares a passage with a quote word by word.
import { diffArrays } from 'diff'
import type { Span } from '../fold.js'
import { plainForms, QUOTATION_MARK, UNSPACED_LETTER } from './wording.js'

export interface Word extends Span {
  /** The same for words that are only set otherwise. */
  key: string
}

/** Words of the passage, and those that the quote has in their place. Either may be none. */
export interface WordChange {
  /** The index of the first in the passage. */
  at: number
  inText: Word[]
  inQuote: Word[]
}

const MAX_CHANGED_WORDS = 1000

const LETTERS = String.raw`(?:(?!${UNSPACED_LETTER})[\p{L}\p{N}\p{M}\u00ad])+`
/** Where a script has no spaces, each character counts as a word. */
const WORD = String.raw`(?=[\p{L}\p{N}])${UNSPACED_LETTER}\p{M}*|${LETTERS}(?:(?:['’]|-\n|[.,](?=\d))${LETTERS})*`
const WORDS = new RegExp(WORD, 'gu')
const WORDS_AND_MARKS = new RegExp(String.raw`${WORD}|\.{3}|-{2,3}|[^\s\p{Cf}\p{Cc}]`, 'gu')
const QUOTATION_MARKS = new RegExp(QUOTATION_MARK, 'g')

function keyOf(word: string): string {
  if (/^\w+$/.test(word)) return word
  return plainForms(word)
    .replaceAll('-\n', '')
    .replace(QUOTATION_MARKS, "'")
    .replace(/[\p{Pd}−]/gu, '-')
}

const listed = (text: string, pattern: RegExp, offset: number): Word[] =>
  Array.from(text.matchAll(pattern), ({ 0: word, index }) => ({
    start: offset + index,
    end: offset + index + word.length,
    key: keyOf(word),
  }))

/** `offset` is where the text starts in a longer one. */
export const wordsIn = (text: string, offset = 0): Word[] => listed(text, WORDS, offset)

export const wordsAndMarksIn = (text: string): Word[] => listed(text, WORDS_AND_MARKS, 0)

/** The fewest changes that make one of the other. Where those are very many, all is one change. */
export function changesBetween(inText: Word[], inQuote: Word[]): WordChange[] {
  const keysOf = (words: Word[]): string[] => words.map(({ key }) => key)
  const steps = diffArrays(keysOf(inQuote), keysOf(inText), { maxEditLength: MAX_CHANGED_WORDS })
  if (!steps) return [{ at: 0, inText, inQuote }]
  const changes: WordChange[] = []
  let [at, atInQuote] = [0, 0]
  let open: WordChange | undefined
  for (const { added, removed, count } of steps) {
    if (!added && !removed) open = undefined
    else if (!open) {
      open = { at, inText: [], inQuote: [] }
      changes.push(open)
    }
    if (open && added) open.inText = open.inText.concat(inText.slice(at, at + count))
    if (open && removed) open.inQuote = open.inQuote.concat(inQuote.slice(atInQuote, atInQuote + count))
    if (!removed) at += count
    if (!added) atInQuote += count
  }
  return changes
}
