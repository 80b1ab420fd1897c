import type { Content, Reader } from '../reader.js'
import type { DocumentType } from '../registry.js'

/** A document in memory with its reader: what `openDocument` and the shortcuts both work on. */
export interface Opened {
  type: DocumentType
  content: Content
  reader: Reader
  /** The reader of the same content as plain text. */
  source(): Promise<Reader>
}
