import type { Entry } from '../../workspace/entry.js'

/** The folder from which the addresses with one start are served. */
export interface InferredRoute {
  /** With `/` at both ends. */
  prefix: string
  folder: Entry
  /** Whether it serves pages, and not only files as they are. */
  hasPages: boolean
  /** Whether the user gave it. */
  isGiven: boolean
}
