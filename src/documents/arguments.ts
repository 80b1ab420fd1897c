import { HpurlError } from '../base/error.js'
import { checkOptions as checkNames, invalidOption, warnOnce } from '../base/options.js'
import type { FindQuoteOptions, TextQuoteSelector } from './quotes/types.js'
import { chosenEncoding } from './source/decode.js'
import type { DocumentOptions } from './types.js'

const TYPES_OF_OPTIONS = { type: 'string', encoding: 'string', delimiter: 'string', media: 'object' } as const

const NAMES_TO_OPEN = [...Object.keys(TYPES_OF_OPTIONS), 'exclude', 'maxBytes', 'maxNodes', 'maxDepth']

/** None is refused, as programs hand in their own settings with these. */
export function warnOfUnknownOptions(options: DocumentOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || NAMES_TO_OPEN.includes(name)) continue
    warnOnce(`hpurl: Unknown option "${name}" is ignored; openDocument takes { ${NAMES_TO_OPEN.join(', ')} }`)
  }
}

/** Refuses options of the wrong type before anything is read. */
export function checkOptions(options: DocumentOptions): void {
  if (typeof options !== 'object' || options === null)
    throw new HpurlError('INVALID_OPTION', "The options are an object, such as { type: 'text/html' }")
  for (const [name, type] of Object.entries(TYPES_OF_OPTIONS)) {
    // `null` is what a response gives for a missing Content-Type.
    const value = options[name as keyof DocumentOptions] ?? undefined
    if (value !== undefined && typeof value !== type)
      throw new HpurlError('INVALID_OPTION', `${name} must be of type ${type}, not ${typeof value}`)
  }
  if (!Array.isArray(options.media?.tracks ?? []))
    throw new HpurlError('INVALID_OPTION', 'media.tracks is a list of names')
  chosenEncoding(options.encoding)
}

export function checkQuote(quote: string, occurrence: number | undefined): void {
  if (typeof quote !== 'string') throw new HpurlError('INVALID_VALUE', 'A quote is a string')
  if (!quote.trim()) throw new HpurlError('INVALID_VALUE', 'The quote is empty')
  if (occurrence !== undefined && !(Number.isInteger(occurrence) && occurrence > 0))
    throw new HpurlError('INVALID_OPTION', 'occurrence is a whole number, from 1')
}

/** The time to compare a passage that differs grows with the square of its length. */
const MAX_QUOTE_LENGTH = 20_000

export function checkQuoteOrSelector(
  quote: string | TextQuoteSelector,
  occurrence: number | undefined,
): void {
  const {
    type = 'TextQuoteSelector',
    exact,
    prefix,
    suffix,
  } = typeof quote === 'string' ? ({ exact: quote } as TextQuoteSelector) : Object(quote)
  if (
    type !== 'TextQuoteSelector' ||
    [exact, prefix ?? '', suffix ?? ''].some((text) => typeof text !== 'string')
  )
    throw new HpurlError(
      'INVALID_VALUE',
      "A quote is a string, or one TextQuoteSelector: { exact, prefix, suffix }. An annotation has it in target's selector",
    )
  checkQuote(exact, occurrence)
  if (exact.length > MAX_QUOTE_LENGTH)
    throw new HpurlError('TOO_LARGE', `The quote is over ${MAX_QUOTE_LENGTH} characters; check it in parts`)
}

/** The `exclude` option as one list of selectors. */
export function excludedBy(options: FindQuoteOptions): string {
  checkNames(options, [...NAMES_TO_OPEN, 'occurrence'])
  const selectors = [options.exclude ?? []].flat()
  if (selectors.some((selector) => typeof selector !== 'string'))
    invalidOption("exclude is a selector such as 'nav', or a list of them")
  return selectors.join(',')
}
