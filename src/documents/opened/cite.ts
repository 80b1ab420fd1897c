import { HpurlError } from '../../base/error.js'
import type { Opened } from './opened.js'

/** Text in another encoding than the one it was read in holds no quote but those in ASCII. */
function doubtOfEncoding({ type, content }: Opened, quote: string): string {
  if (type.isBinary || /^[\0-\x7f]*$/.test(quote)) return ''
  const encoding = content.encoding()
  const isDoubtful = encoding === 'windows-1252' || (encoding && content.text().includes('\ufffd'))
  return isDoubtful ? `. It was read as ${encoding}; if that is wrong, give its encoding` : ''
}

/** The fragment of the closest place that holds a quote. */
export async function citeIn(opened: Opened, quote: string, occurrence?: number): Promise<string> {
  const { type, reader } = opened
  if (!reader.cite)
    throw new HpurlError('UNSUPPORTED_TYPE', `There is no text to quote in ${type.name} documents`)
  const citations = await reader.cite(quote)
  const least = citations.reduce((distance, citation) => Math.min(distance, citation.distance), Infinity)
  const best = citations.filter(({ distance }) => distance === least)
  if (best.length === 0)
    throw new HpurlError(
      'QUOTE_NOT_FOUND',
      `The quote was not found in the document${doubtOfEncoding(opened, quote)}`,
    )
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
    `The quote has no occurrence ${occurrence}; the last is ${best.length}`,
  )
}
