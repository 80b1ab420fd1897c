import { HpurlError } from '../base/error.js'
import { declaredFamily, open } from './open.js'
import { FORMATS } from './registry.js'
import type { Citation, DocumentOptions, Source } from './types.js'

/**
 * How to cite.
 *
 * @example
 * const options: CiteOptions = { type: 'text/html', occurrence: 2 }
 */
export interface CiteOptions extends DocumentOptions {
  /** Which one to cite, from 1, where the quote stands more than once. */
  occurrence?: number | undefined
}

/**
 * The best fragment that selects a quote, without the `#`. Whitespace may differ, and so may case and accents
 * if the quote stands nowhere as it is given. It throws if the quote is missing or not unique.
 *
 * @example
 * await cite('name,count\nowl,3\n', 'owl', { type: 'text/csv' }) // 'cell=2,1'
 */
export async function cite(source: Source, quote: string, options: CiteOptions = {}): Promise<string> {
  const { occurrence } = options
  if (typeof quote !== 'string' || !quote.trim()) throw new HpurlError('INVALID_VALUE', 'The quote is empty')
  if (occurrence !== undefined && !(Number.isInteger(occurrence) && occurrence > 0)) {
    throw new HpurlError('INVALID_OPTION', 'occurrence is a whole number, from 1')
  }
  let citations: Citation[] = []
  for await (const document of open(source, { options, known: declaredFamily(options) })) {
    citations = await (await FORMATS[document.family]()).cite(document, quote)
  }

  const least = citations.reduce((distance, citation) => Math.min(distance, citation.distance), Infinity)
  const best = citations.filter(({ distance }) => distance === least)
  if (best.length > 1 && !occurrence) {
    throw new HpurlError(
      'QUOTE_NOT_UNIQUE',
      `The quote is not unique: it stands ${best.length} times; quote more, or choose an occurrence`,
    )
  }
  const chosen = best[(occurrence ?? 1) - 1]
  if (chosen) return chosen.fragment()
  throw new HpurlError(
    'QUOTE_NOT_FOUND',
    best.length
      ? `The quote has no occurrence ${occurrence}; the last is ${best.length}`
      : 'The quote was not found in the document',
  )
}
