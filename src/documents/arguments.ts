import { HpurlError } from '../base/error.js'
import { chosenEncoding } from './source/decode.js'
import type { DocumentOptions } from './types.js'

const TYPES_OF_OPTIONS = { type: 'string', encoding: 'string', delimiter: 'string', media: 'object' } as const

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
