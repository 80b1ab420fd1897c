// The list that `hpurl quotes` reads, and its answers.
import { type ErrorCode, HpurlError } from '../../base/error.js'
import type { OpenDocument } from '../../documents/document.js'
import type { QuoteResult, TextQuoteSelector } from '../../documents/quotes/types.js'
import { Failure } from '../failure.js'

export interface QuoteLine {
  /** Its line in the list, or its place in an array, from 1. */
  input: number
  /** The caller's own, which is given back. */
  id?: unknown
  /** `findQuote` checks these. */
  quote: unknown
  occurrence?: unknown
  /** Why the line holds no quote. */
  problem?: string
}

export type QuoteAnswer = Pick<QuoteLine, 'input' | 'id'> &
  (QuoteResult | { error: { code: ErrorCode; message: string } })

const MAX_KEYS_SHOWN = 8

type Fields = Record<string, unknown>

/** An annotation, Hypothesis's or the W3C's, has its selectors under its targets. */
function selectorIn(fields: Fields): unknown {
  const selectors = [fields.target ?? fields].flat().flatMap((target) => Object(target).selector ?? [])
  return selectors.find((selector) => typeof Object(selector).exact === 'string')
}

function fieldsOf(value: unknown): Omit<QuoteLine, 'input'> {
  if (typeof value !== 'object' || value === null) return { quote: value }
  const fields = value as Fields
  const { id, occurrence } = fields
  const quote = fields.quote ?? selectorIn(fields) ?? ('exact' in fields ? fields : undefined)
  if (quote !== undefined) return { id, quote, occurrence }
  const keys = JSON.stringify(Object.keys(fields).slice(0, MAX_KEYS_SHOWN))
  return {
    id,
    quote,
    problem: `A record has the key "quote", or a TextQuoteSelector; this one's keys are ${keys}`,
  }
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** A line that starts as JSON does and is none is a quote like any other, unless it starts as a record does. */
function fieldsOfLine(line: string): Omit<QuoteLine, 'input'> {
  const value = /^["{]/.test(line) ? parsed(line) : undefined
  // A cut record must not pass for a quote that the document lacks.
  if (value === undefined && /^\[?\s*\{\s*"/.test(line))
    return { quote: line, problem: 'The line starts as JSON does, but is not valid JSON' }
  // Nearly any document has a bracket or a rule.
  if (value === undefined && !/[\p{L}\p{N}]/u.test(line))
    return { quote: line, problem: 'The line has no words; give a quote of symbols as a JSON string' }
  return fieldsOf(value ?? line)
}

/** A model's answer often comes in a Markdown code block. */
const FENCE = /^[ \t]*```\w*[ \t]*$/m

/** If there are blocks of JSON, the prose around them is not the list. Each line keeps its number. */
function withoutFences(list: string): string {
  const pieces = list.split(FENCE)
  const isJsonBlock = (piece: string, index: number): boolean =>
    index % 2 === 1 && /^\s*(?:\[\s*["{]|\{\s*")/.test(piece)
  if (!pieces.some(isJsonBlock)) return pieces.join('')
  return pieces.map((piece, index) => (index % 2 ? piece : piece.replace(/[^\r\n]+/g, ''))).join('')
}

/** The list's value, if it is written as one. The lines of a broken one must not be taken for quotes. */
function wholeValueOf(list: string): unknown {
  const isSpread = /^[[{][ \t]*[\r\n]/.test(list)
  if (!isSpread && !/^\[\s*["{\]]/.test(list)) return undefined
  try {
    return JSON.parse(list)
  } catch (error) {
    if (!isSpread && !/[\],]$/.test(list)) return undefined
    throw new Failure(`The list starts as JSON does, but is not valid JSON: ${(error as Error).message}`)
  }
}

/** The list is lines, or one JSON value: a record, or an array of quotes and records. */
export function quoteLines(list: string): QuoteLine[] {
  const unfenced = withoutFences(list)
  const whole = wholeValueOf(unfenced.trim())
  if (whole) return [whole].flat().map((value, index) => ({ input: index + 1, ...fieldsOf(value) }))
  return unfenced
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? { input: index + 1, ...fieldsOfLine(line.trim()) } : []))
}

/** The errors of one line. Any other is the document's or the call's, and ends the run. */
function isOfLine(error: unknown, { occurrence }: QuoteLine): error is HpurlError {
  if (!(error instanceof HpurlError) || error.code === 'UNSUPPORTED_TYPE') return false
  return error.code !== 'INVALID_OPTION' || occurrence !== undefined
}

export async function answerLines(document: OpenDocument, lines: QuoteLine[]): Promise<QuoteAnswer[]> {
  const answers: QuoteAnswer[] = []
  for (const line of lines) {
    const { input, id, quote, occurrence, problem } = line
    try {
      if (problem) throw new HpurlError('INVALID_VALUE', problem)
      const options = { occurrence: occurrence as number | undefined }
      answers.push({ input, id, ...(await document.findQuote(quote as string | TextQuoteSelector, options)) })
    } catch (error) {
      if (!isOfLine(error, line)) throw error
      answers.push({ input, id, error: { code: error.code, message: error.message } })
    }
  }
  return answers
}
