export { type OpenDocument, openDocument } from './document.js'
export { cite, follow, select } from './shortcuts.js'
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
