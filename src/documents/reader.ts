// What a document type's folder has to offer: `export function read(content: Content): Reader`.
import type { HpurlError } from '../base/error.js'
import type { Fragment } from '../fragments/identify.js'
import type { Reading } from '../fragments/registry.js'
import type { Span } from '../locate/fold.js'
import type { ElementTest } from './quotes/exclude.js'
import type { PassageLocation } from './quotes/types.js'
import type { LineIndex } from './source/lines.js'
import type { Anchor, DocumentLink, DocumentOptions, Outcome, Target } from './types.js'

type Awaitable<Value> = Value | Promise<Value>

/** A document before it is parsed. Each part is worked out once, when it is first asked for. */
export interface Content {
  options: DocumentOptions
  /** Only the head of a longer stream. */
  partial: boolean
  bytes(): Uint8Array
  text(): string
  /** The encoding that `text` used; none if the document came as text. */
  encoding(): string | undefined
  lines(): LineIndex
}

/** What the opener lends to a reader, which could not import it without a circle. */
export interface ReaderHost {
  /** The reader of the same content as plain text. */
  source(): Promise<Reader>
  /** Follows a link into a file that this document holds. */
  followEmbedded(link: string, bytes: Uint8Array): Promise<Outcome>
}

/** A place where a quote stands. The least distance wins, and only that place's fragment is worked out. */
export interface Citation {
  distance: number
  fragment(): string
}

/** The forms of a text in which quotes are sought. Both have the same offsets. */
export interface Views {
  text: string
  /** Without what a reader leaves out of a quote: ruby, the marks of footnotes, running heads. */
  withoutAsides?: string
}

/** A document as `findQuote` sees it. */
export interface Quotable extends Views {
  /** Why a part of it could not be read. It is thrown in place of the answer `none`. */
  obstacle?: HpurlError | undefined
  /** The text that a quote of the document's source is rendered as. */
  respell?(quote: string): string[]
  locate(passage: Span): PassageLocation
}

/** One open document. Making it parses nothing; a method that is left out has nothing to give. */
export interface Reader {
  /** `undefined` if none of the readings applies. Lines, characters and passages are then sought in the source. */
  follow(readings: Reading[], fragment: Fragment): Awaitable<Outcome | undefined>
  cite?(quote: string): Awaitable<Citation[]>
  quotable?(isExcluded: ElementTest): Awaitable<Quotable>
  anchors?(): Awaitable<Anchor[]>
  links?(): Awaitable<DocumentLink[]>
  close?(): Awaitable<void>
}

export const found = (targets: Target[]): Outcome => ({ status: 'found', targets })

export const fallback = (targets: Target[], reason: string): Outcome => ({
  status: 'fallback',
  targets,
  reason,
})

export const missing = (reason: string): Outcome => ({ status: 'missing', targets: [], reason })

export const malformed = (reason: string): Outcome => ({ status: 'malformed', targets: [], reason })

export const unchecked = (targets: Target[], reason: string): Outcome => ({
  status: 'unchecked',
  targets,
  reason,
})
