// The text of a heading as it is rendered. Its id depends on which `*`, `_` and `~` are emphasis and which stay.
import type { Span } from '../../../../locate/fold.js'
import type { Piece } from './inline.js'
import { ESCAPE, resolveEscape } from './link-parts.js'

/** A run of `*`, `_` or `~`. */
interface Run {
  mark: string
  length: number
  /** How many of its characters are still text. */
  left: number
  canOpen: boolean
  canClose: boolean
}

const IN_TEXT = new RegExp(`${ESCAPE.source}|\\*+|_+|~{2,}|\\\\?\\r?\\n[ \\t]*| +(?:\\r?\\n[ \\t]*)?`, 'g')
const NEEDS_READING = /[\\&*_~\n]/
/** Words, and spans of code in single backticks. */
const PLAIN_HEADING = /^[^\\&*_~\n`[<{/]*(?:`[^`\n ][^`\n]*`(?!`)[^\\&*_~\n`[<{/]*){0,99}$/
const SOFT_BREAK = /^ ?\r?\n/

/** Patterns that span Unicode take a while to compile, so ASCII has its own. The edge of the text counts as a space. */
const isSpace = (character = ' '): boolean =>
  character < '\x80' ? /[\t-\r ]/.test(character) : /\p{Zs}/u.test(character)
const isMark = (character = ' '): boolean =>
  character < '\x80' ? /[!-/:-@[-`{-~]/.test(character) : /[\p{P}\p{S}]/u.test(character)

/** CommonMark, "left-flanking" and "right-flanking". */
function runAt(text: string, start: number, length: number): Run {
  const mark = text[start] as string
  const before = [...text.slice(Math.max(0, start - 2), start)].at(-1)
  const [after] = text.slice(start + length, start + length + 2)
  const [isAfterSpace, isBeforeSpace] = [isSpace(before), isSpace(after)]
  const [isAfterMark, isBeforeMark] = [isMark(before), isMark(after)]
  const isLeft = !isBeforeSpace && (!isBeforeMark || isAfterSpace || isAfterMark)
  const isRight = !isAfterSpace && (!isAfterMark || isBeforeSpace || isBeforeMark)
  const canOpen = isLeft && (mark !== '_' || !isRight || isAfterMark)
  const canClose = isRight && (mark !== '_' || !isLeft || isBeforeMark)
  return { mark, length, left: length, canOpen, canClose }
}

/** CommonMark's rules 9 and 10, on lengths that add up to a multiple of three. */
const isPair = (opener: Run, closer: Run): boolean =>
  opener.mark === closer.mark &&
  (opener.mark === '~' ||
    !(opener.canClose || closer.canOpen) ||
    (opener.length + closer.length) % 3 !== 0 ||
    opener.length % 3 === 0)

/** CommonMark, "process emphasis". It takes from each run the characters that become tags. */
function pairRuns(runs: Run[]): void {
  const openers: Run[] = []
  // For each kind of closer, how many openers are known not to suit it.
  const floors = new Map<string, number>()
  for (const run of runs) {
    const kind = `${run.mark}${run.canOpen}${run.length % 3}`
    const unit = run.mark === '~' ? 2 : 1
    while (run.canClose && run.left >= unit) {
      const floor = floors.get(kind) ?? 0
      let index = openers.length - 1
      while (index >= floor && !isPair(openers[index] as Run, run)) index--
      if (index < floor) {
        floors.set(kind, openers.length)
        break
      }
      const opener = openers[index] as Run
      const most = Math.min(opener.left, run.left)
      opener.left -= most - (most % unit)
      run.left -= most - (most % unit)
      openers.length = opener.left >= unit ? index + 1 : index
      for (const [other, count] of floors) floors.set(other, Math.min(count, openers.length))
    }
    if (run.canOpen && run.left >= unit) openers.push(run)
  }
}

function codeText(written: string): string {
  const code = written.includes('\n') ? written.replace(/\r?\n[ \t]*/g, ' ') : written
  return code[0] === ' ' && code.endsWith(' ') && /[^ ]/.test(code) ? code.slice(1, -1) : code
}

/** What a piece adds to the text. */
function textOfPiece(text: string, { type, from, to }: Piece, numberOf: (label: string) => number): string {
  if (type === 'code') return codeText(text.slice(from, to))
  if (type === 'footnote') return String(numberOf(text.slice(from, to)))
  return type === 'autolink' || type === 'bare' ? text.slice(from, to) : ''
}

/** Adds the text between two offsets to `parts`, and its runs to `runs` too. */
function readText(text: string, start: number, end: number, parts: (string | Run)[], runs: Run[]): void {
  const written = text.slice(start, end)
  let copied = 0
  if (NEEDS_READING.test(written)) {
    for (const { 0: mark, index } of written.matchAll(IN_TEXT)) {
      parts.push(written.slice(copied, index))
      copied = index + mark.length
      if (mark.includes('\n')) parts.push(SOFT_BREAK.test(mark) ? '\n' : '')
      else if (!'*_~'.includes(mark[0] as string)) parts.push(mark[0] === ' ' ? mark : resolveEscape(mark))
      else parts.push(runs[runs.push(runAt(text, start + index, mark.length)) - 1] as Run)
    }
  }
  parts.push(written.slice(copied))
}

/** The rendered text of a part of a block, given the pieces in it. `numberOf` gives a footnote's number. */
export function renderedText(
  text: string,
  span: Span,
  pieces: Piece[],
  numberOf: (label: string) => number,
): string {
  const parts: (string | Run)[] = []
  // Emphasis does not reach into or out of a link's text.
  const outside: Run[] = []
  let runs = outside
  let done = span.start
  for (const piece of pieces) {
    const { type } = piece
    if (type === 'bracket' || type === 'undefined') continue
    if (done < piece.start) readText(text, done, piece.start, parts, runs)
    parts.push(textOfPiece(text, piece, numberOf))
    done = piece.end
    if (type === 'opener') runs = []
    else if ((type === 'link' || type === 'reference') && runs !== outside) {
      pairRuns(runs)
      runs = outside
    }
  }
  if (done < span.end) readText(text, done, span.end, parts, runs)
  if (outside.length > 1) pairRuns(outside)
  let rendered = ''
  for (const part of parts) rendered += typeof part === 'string' ? part : part.mark.repeat(part.left)
  return rendered
}

/** The rendered text of a heading with no markup but code, as most are. It needs no scan for pieces. */
export const plainHeadingText = (source: string): string | undefined =>
  PLAIN_HEADING.test(source) ? source.replaceAll('`', '') : undefined
