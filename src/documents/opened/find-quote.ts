import { HpurlError } from '../../base/error.js'
import type { QuoteFinder } from '../quotes/finder.js'
import type { Opened } from './opened.js'

/** One line that is a URL, or a path with a document's extension. */
const ADDRESS =
  /^(?:[a-z]+:\/\/\S+|(?:\S*|(?:[~.]*|[a-z]:)[/\\].*)\.(?:x?html?|mdx?|markdown|txt|pdf|epub))$/i
const MAX_ADDRESS_LENGTH = 2048

/** The mistake in how a document was given, if there is one. It explains a failure better than the failure does. */
function mistakeIn({ type, givenText = '' }: Opened): HpurlError | undefined {
  if (givenText.length <= MAX_ADDRESS_LENGTH && ADDRESS.test(givenText))
    return new HpurlError(
      'INVALID_VALUE',
      'The document is a path or a URL; read or fetch it, and give its content',
    )
  if (type.isBinary && givenText.includes('\ufffd'))
    return new HpurlError(
      'INVALID_VALUE',
      `The ${type.name.toUpperCase()} was read as text, which damages it; give its bytes`,
    )
  return undefined
}

const withoutText = (text: string): HpurlError | undefined =>
  /\S/.test(text)
    ? undefined
    : new HpurlError(
        'BAD_DOCUMENT',
        'The document has no text; if a script writes the page, give the HTML that a browser has rendered',
      )

/** The finder for a document without these elements. Its code is loaded with the first quote. */
export async function finderIn(opened: Opened, exclude: string): Promise<QuoteFinder> {
  const { type, reader } = opened
  const [{ quoteFinder }, { exclusionOf }] = await Promise.all([
    import('../quotes/finder.js'),
    import('../quotes/exclude.js'),
  ])
  const [isExcluded, mistake] = [exclusionOf(exclude), mistakeIn(opened)]
  try {
    const quotable = await reader.quotable?.(isExcluded)
    if (quotable)
      return quoteFinder({
        ...quotable,
        obstacle: mistake ?? quotable.obstacle ?? withoutText(quotable.text),
      })
  } catch (error) {
    throw mistake ?? error
  }
  const advice = type.isBinary
    ? '; if it is one of those, give its type'
    : "; to search this one's source, give its type as text/plain"
  throw (
    mistake ??
    new HpurlError(
      'UNSUPPORTED_TYPE',
      `Quotes are found in HTML, Markdown, text, PDF and EPUB, not in ${type.name} documents${advice}`,
    )
  )
}
