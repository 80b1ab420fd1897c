// The list that `hpurl quotes` reads, and its answers.
import { type ErrorCode, HpurlError } from '../../base/error.js'
import type { OpenDocument } from '../../documents/document.js'
import type { FindQuoteOptions, QuoteResult, TextQuoteSelector } from '../../documents/quotes/types.js'

export interface QuoteLine {
  /** Its line in the list, from 1. */
  input: number
  /** The caller's own, which is given back. */
  id?: unknown
  /** `findQuote` checks these. */
  quote: unknown
  occurrence?: unknown
}

export type QuoteAnswer = Pick<QuoteLine, 'input' | 'id'> &
  (QuoteResult | { error: { code: ErrorCode; message: string } })

type Fields = Record<string, unknown>

/** An annotation, Hypothesis's or the W3C's, has its selectors under its targets. */
function selectorIn(fields: Fields): unknown {
  const selectors = [fields.target ?? fields].flat().flatMap((target) => Object(target).selector ?? [])
  return selectors.find((selector) => typeof Object(selector).exact === 'string')
}

/** A line that starts as JSON does and is none is a quote like any other. */
function fieldsOf(line: string): Omit<QuoteLine, 'input'> {
  let value: unknown
  try {
    value = /^["{]/.test(line) ? JSON.parse(line) : line
  } catch {
    // A cut record must not pass for a quote that the document lacks.
    value = /^\{\s*"/.test(line) ? {} : line
  }
  if (typeof value === 'string') return { quote: value }
  const fields = value as Fields
  return { id: fields.id, quote: fields.quote ?? selectorIn(fields) ?? fields, occurrence: fields.occurrence }
}

export const quoteLines = (list: string): QuoteLine[] =>
  list
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? { input: index + 1, ...fieldsOf(line.trim()) } : []))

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
    const { input, id, quote, occurrence } = line
    try {
      const options = { exclude, occurrence: occurrence as number | undefined }
      answers.push({ input, id, ...(await document.findQuote(quote as string | TextQuoteSelector, options)) })
    } catch (error) {
      if (!isOfLine(error, line)) throw error
      answers.push({ input, id, error: { code: error.code, message: error.message } })
    }
  }
  return answers
}
