import { HpurlError } from '../base/error.js'
import type { Link } from '../core/link.js'
import { fragmentOf } from '../fragments/identify.js'
import { extensionOf } from '../fragments/media-type.js'
import {
  checkOptions,
  checkQuote,
  checkQuoteOrSelector,
  excludedBy,
  warnOfUnknownOptions,
} from './arguments.js'
import { maxBytesOf } from './limits.js'
import { citeIn } from './opened/cite.js'
import { finderIn } from './opened/find-quote.js'
import { followIn } from './opened/follow.js'
import { open } from './opened/open.js'
import type { Opened } from './opened/opened.js'
import type { QuoteFinder } from './quotes/finder.js'
import type { FindQuoteOptions, QuoteResult, TextQuoteSelector } from './quotes/types.js'
import { type DocumentType, declaredType, typeNamed } from './registry.js'
import { readWhole } from './source/chunks.js'
import type { Anchor, CiteOptions, DocumentLink, DocumentOptions, Outcome, Source } from './types.js'

/**
 * An open document. It is parsed once, and each index is built when it is first needed.
 *
 * @example
 * const isSound = async (document: OpenDocument) => (await document.follow('#install')).status === 'found'
 */
export interface OpenDocument {
  /** Takes a link, or a fragment with or without its `#`. */
  follow(link: Link): Promise<Outcome>
  /** The names that a fragment can point at, in the document's order. */
  anchors(): Promise<Anchor[]>
  /** The links that the document holds, in its order and not resolved. */
  links(): Promise<DocumentLink[]>
  /** The best fragment that selects a quote, without the `#`. */
  cite(quote: string, options?: Pick<CiteOptions, 'occurrence'>): Promise<string>
  /** How well the document has a quote, and where. A stored selector is found again. */
  findQuote(
    quote: string | TextQuoteSelector,
    options?: Pick<FindQuoteOptions, 'exclude' | 'occurrence'>,
  ): Promise<QuoteResult>
  /** Frees its memory. It cannot be used after that. */
  close(): Promise<void>
}

const isBareFragment = (link: Link): boolean => typeof link === 'string' && !/#|^\w+:\/\//.test(link)

const typeByName = (source: Source): DocumentType | undefined =>
  source instanceof File ? typeNamed(extensionOf(source.name)) : undefined

/**
 * Opens a document for many questions. Without a `type`, a `File`'s name decides, and then the content.
 * `exclude` holds for each quote that is not given its own.
 *
 * @example
 * const page = await openDocument('<h2 id="install">Install</h2>', { type: 'text/html' })
 * const { status } = await page.follow('#install')
 * status // 'found'
 * await page.anchors() // [{ fragment: 'install', line: 1 }]
 * await page.close()
 */
export async function openDocument(
  source: Source,
  options: DocumentOptions & Pick<FindQuoteOptions, 'exclude'> = {},
): Promise<OpenDocument> {
  checkOptions(options)
  warnOfUnknownOptions(options)
  return openWith(source, options)
}

/** As `openDocument`, for a caller whose options also serve its question. */
export async function openWith(source: Source, options: FindQuoteOptions): Promise<OpenDocument> {
  checkOptions(options)
  const known = declaredType(options.type) ?? typeByName(source)
  const data = await readWhole(source, maxBytesOf(options, known?.maxBytes))
  return handleOf(await open(data, options, { known }), options.exclude)
}

function handleOf(opened: Opened | undefined, usualExclude: FindQuoteOptions['exclude']): OpenDocument {
  /** The last one is kept, as a caller leaves out the same elements for quote after quote. */
  let finder: { exclude: string; ready: Promise<QuoteFinder> } | undefined
  function current(): Opened {
    if (opened) return opened
    throw new HpurlError('INVALID_VALUE', 'The document is closed; open it again')
  }
  return {
    follow: async (link) => followIn(current(), fragmentOf(isBareFragment(link) ? `#${link}` : link)),
    anchors: async () => current().reader.anchors?.() ?? [],
    links: async () => current().reader.links?.() ?? [],
    async cite(quote, options = {}) {
      checkOptions(options as CiteOptions)
      checkQuote(quote, options.occurrence)
      return citeIn(current(), quote, options.occurrence)
    },
    async findQuote(quote, options = {}) {
      checkOptions(options as FindQuoteOptions)
      checkQuoteOrSelector(quote, options.occurrence)
      const exclude = excludedBy({ ...options, exclude: options.exclude ?? usualExclude })
      if (finder?.exclude !== exclude) finder = { exclude, ready: finderIn(current(), exclude) }
      return (await finder.ready)(quote, options.occurrence)
    },
    async close() {
      const reader = opened?.reader
      opened = undefined
      finder = undefined
      await reader?.close?.()
    },
  }
}
