// CommonMark, "Links" and "Link reference definitions": labels, destinations and titles.
import { decodeHTMLStrict } from 'entities/decode'
import type { Span } from '../../../../locate/fold.js'
import * as char from './characters.js'
import { endOfMatch, skipWhitespace } from './characters.js'
import type { Dialect } from './dialect.js'

/** The span is the destination as it is written, without `<…>`. */
export interface Destination extends Span {
  /** Past the syntax that was read with it. */
  next: number
}

export const MAX_LABEL_LENGTH = 999
const MAX_PARENTHESES = 32

export const LABEL = /\[(?:[^\\[\]]|\\.){0,999}\]/sy
const IN_ANGLES = /<[^\\<>\n]*(?:\\.[^\\<>\n]*)*>/sy
const PLAIN_RUN = /[^\x01- \x7f()\\{]*/y
const TEMPLATE = /\{\{[^\n{}]*\}\}|\{%[^\n{}]*%\}/y
const TITLE = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|\([^()\\]*(?:\\.[^()\\]*)*\)/sy
const NEEDS_RESOLVING = /[\\&\0]/
const LINE_END = /[ \t\r]*(?:\n|$)/y
export const ESCAPE = /\\[!-/:-@[-`{-~]|&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});/g

export const resolveEscape = (written: string): string =>
  written[0] === '&' ? decodeHTMLStrict(written) : written.slice(1)

/** With backslashes and entities resolved. */
export const unescaped = (text: string): string =>
  NEEDS_RESOLVING.test(text) ? text.replace(ESCAPE, resolveEscape).replaceAll('\0', '\ufffd') : text

function destinationAt(text: string, start: number, { templates }: Dialect): Destination | undefined {
  if (text.charCodeAt(start) === char.LESS) {
    const next = endOfMatch(IN_ANGLES, text, start)
    return next < 0 ? undefined : { start: start + 1, end: next - 1, next }
  }
  let depth = 0
  let at = start
  for (; depth <= MAX_PARENTHESES; at++) {
    at = endOfMatch(PLAIN_RUN, text, at)
    const code = text.charCodeAt(at)
    if (code === char.OPEN_PAREN) depth++
    else if (code === char.CLOSE_PAREN && depth > 0) depth--
    else if (code === char.BACKSLASH) at += text.charCodeAt(at + 1) > char.SPACE ? 1 : 0
    else if (code !== char.OPEN_BRACE) break
    else if (templates) at = Math.max(at, endOfMatch(TEMPLATE, text, at) - 1)
  }
  return depth === 0 ? { start, end: at, next: at } : undefined
}

/** Past the title that follows a destination, or -1. */
function titleEnd(text: string, { next }: Destination): number {
  const start = skipWhitespace(text, next)
  return start > next ? endOfMatch(TITLE, text, start) : -1
}

/** `(destination "title")`, from its parenthesis. */
export function inlineDestinationAt(text: string, at: number, dialect: Dialect): Destination | undefined {
  const destination = destinationAt(text, skipWhitespace(text, at + 1), dialect)
  if (!destination) return undefined
  const end = skipWhitespace(text, Math.max(destination.next, titleEnd(text, destination)))
  destination.next = end + 1
  return text.charCodeAt(end) === char.CLOSE_PAREN ? destination : undefined
}

/** `[label]: destination "title"`, to the end of its line. */
export function definitionAt(
  text: string,
  at: number,
  dialect: Dialect,
): { label: string; destination: Destination } | undefined {
  const labelEnd = endOfMatch(LABEL, text, at)
  if (labelEnd < 0 || text.charCodeAt(labelEnd) !== char.COLON) return undefined
  const label = text.slice(at + 1, labelEnd - 1)
  const start = skipWhitespace(text, labelEnd + 1)
  const destination = destinationAt(text, start, dialect)
  if (!destination || destination.next === start || !label.trim()) return undefined
  const afterTitle = titleEnd(text, destination)
  const end = afterTitle < 0 ? -1 : endOfMatch(LINE_END, text, afterTitle)
  destination.next = end < 0 ? endOfMatch(LINE_END, text, destination.next) : end
  return destination.next < 0 ? undefined : { label, destination }
}
