export { type OpenDocument, openDocument } from './document.js'
export type { FindQuoteOptions, FoundQuote, QuoteResult, TextQuoteSelector } from './quotes/types.js'
export { cite, findQuote, follow, select } from './shortcuts.js'
export type {
  Anchor,
  CiteOptions,
  DocumentLink,
  DocumentOptions,
  Outcome,
  Source,
  Status,
  Target,
} from './types.js'
