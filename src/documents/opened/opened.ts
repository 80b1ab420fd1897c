import type { Content, Reader } from '../reader.js'
import type { DocumentType } from '../registry.js'

/** A document in memory with its reader: what `openDocument` and the shortcuts both work on. */
export interface Opened {
  type: DocumentType
  content: Content
  reader: Reader
  /** The source, if the caller gave it as a string. */
  givenText: string | undefined
  /** The reader of the same content as plain text. */
  source(): Promise<Reader>
}
