import { HpurlError } from '../../base/error.js'
import type { QuoteFinder } from '../quotes/finder.js'
import type { Opened } from './opened.js'

/** The finder for a document without these elements. Its code is loaded with the first quote. */
export async function finderIn({ type, reader }: Opened, exclude: string): Promise<QuoteFinder> {
  const [{ quoteFinder }, { exclusionOf }] = await Promise.all([
    import('../quotes/finder.js'),
    import('../quotes/exclude.js'),
  ])
  if (reader.quotable) return quoteFinder(await reader.quotable(exclusionOf(exclude)))
  const advice = type.isBinary ? '' : "; to search this one's source, give its type as text/plain"
  throw new HpurlError(
    'UNSUPPORTED_TYPE',
    `Quotes are found in HTML, Markdown, text, PDF and EPUB, not in ${type.name} documents${advice}`,
  )
}
