// The list that `hpurl quotes` reads, and its answers.
import { type ErrorCode, HpurlError } from '../../base/error.js'
import type { OpenDocument } from '../../documents/document.js'
import type { FindQuoteOptions, QuoteResult, TextQuoteSelector } from '../../documents/quotes/types.js'

export interface QuoteLine {
  /** Its line in the list, or its place in an array, from 1. */
  input: number
  /** The caller's own, which is given back. */
  id?: unknown
  /** `findQuote` checks these. */
  quote: unknown
  occurrence?: unknown
  /** The line starts as a record does, and is not JSON. */
  isBroken?: boolean
}

export type QuoteAnswer = Pick<QuoteLine, 'input' | 'id'> &
  (QuoteResult | { error: { code: ErrorCode; message: string } })

type Fields = Record<string, unknown>

/** An annotation, Hypothesis's or the W3C's, has its selectors under its targets. */
function selectorIn(fields: Fields): unknown {
  const selectors = [fields.target ?? fields].flat().flatMap((target) => Object(target).selector ?? [])
  return selectors.find((selector) => typeof Object(selector).exact === 'string')
}

function fieldsOf(value: unknown): Omit<QuoteLine, 'input'> {
  if (typeof value !== 'object' || value === null) return { quote: value }
  const fields = value as Fields
  return { id: fields.id, quote: fields.quote ?? selectorIn(fields) ?? fields, occurrence: fields.occurrence }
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
  if (value === undefined && /^\[?\s*\{\s*"/.test(line)) return { quote: line, isBroken: true }
  return fieldsOf(value ?? line)
}

/** A model's answer often comes in a Markdown code block. */
const FENCE = /^[ \t]*```\w*[ \t]*$/gm

/** The list is lines, or one JSON value: a record, or an array of quotes and records. */
export function quoteLines(list: string): QuoteLine[] {
  const unfenced = list.replace(FENCE, '')
  const whole = /^\s*(?:\[\s*["{\]]|\{\s*[\r\n])/.test(unfenced) ? parsed(unfenced) : undefined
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

export async function answerLines(
  document: OpenDocument,
  lines: QuoteLine[],
  { exclude }: FindQuoteOptions,
): Promise<QuoteAnswer[]> {
  const answers: QuoteAnswer[] = []
  for (const line of lines) {
    const { input, id, quote, occurrence, isBroken } = line
    try {
      if (isBroken)
        throw new HpurlError('INVALID_VALUE', 'The line starts as JSON does, but is not valid JSON')
      const options = { exclude, occurrence: occurrence as number | undefined }
      answers.push({ input, id, ...(await document.findQuote(quote as string | TextQuoteSelector, options)) })
    } catch (error) {
      if (!isOfLine(error, line)) throw error
      answers.push({ input, id, error: { code: error.code, message: error.message } })
    }
  }
  return answers
}
