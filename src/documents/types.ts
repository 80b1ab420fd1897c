import type { Fragment } from '../fragments/identify.js'
import type { Family } from '../fragments/media-type.js'
import type { Kind, Reading } from '../fragments/registry.js'
import type { MediaFacts, MediaTarget } from '../locate/media.js'

/**
 * A document: text, bytes, a `Blob` or `File`, or a stream of bytes.
 *
 * @example
 * const sources: Source[] = ['a,b\n1,2\n', new Uint8Array([97]), new Blob(['a'])]
 */
export type Source =
  | string
  | Uint8Array
  | ArrayBuffer
  | AsyncIterable<Uint8Array>
  | { readonly size: number; slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> } }

/**
 * How to read a document.
 *
 * @example
 * const options: DocumentOptions = { type: 'text/csv; charset=windows-1252', delimiter: ';' }
 */
export interface DocumentOptions {
  /** A media type or an extension. By default the link's extension decides, and then the content. */
  type?: string | undefined
  /** Between the fields of a CSV file. By default a comma, semicolon, tab or `|` is detected. */
  delimiter?: string | undefined
  /** The limit on a document, and on an EPUB's unzipped files: 32 MiB for markup and 256 MiB for the rest. */
  maxBytes?: number | undefined
  /** The limit on nested elements: 1,000. */
  maxDepth?: number | undefined
  /** Recordings and pictures are not decoded, so facts about them come from you. */
  media?: MediaFacts | undefined
}

/**
 * A part of a document. Which fields it has besides `text` depends on the convention.
 *
 * @example
 * const print = (target: Target) => console.log(target.markup ?? target.text)
 */
export interface Target extends MediaTarget {
  /** The convention that selected it. */
  kind: Kind
  text: string
  /** Its range in the decoded document, in UTF-16 code units after any BOM. */
  start?: number | undefined
  end?: number | undefined
  /** From 1. */
  line?: number | undefined
  /** A node's HTML or XML. */
  markup?: string | undefined
  /** A JSON value. Its `text` is its source, or a string's content. */
  value?: unknown
  /** CSV fields, and the row and column of the first, from 1. */
  rows?: string[][] | undefined
  row?: number | undefined
  column?: number | undefined
  page?: number | undefined
  slide?: number | undefined
  /** The file inside an EPUB, or embedded in a PDF. */
  file?: string | undefined
  /** A CFI point's place in `text`. */
  offset?: number | undefined
  /** Whether a LiveURL's checksum agreed. */
  checksumAgrees?: boolean | undefined
}

export interface Document {
  family: Family
  options: DocumentOptions
  /** Only the head of a longer stream. */
  partial: boolean
  bytes(): Uint8Array
  text(): string
  /** The encoding that `text` used; none if the document came as text. */
  encoding(): string | undefined
}

/** Targets, or why there are none. */
export type Outcome = Target[] | string

/** A place where a quote stands. Its fragment is worked out only if it is chosen. */
export interface Citation {
  distance: number
  fragment(): string
}

/** What each media type's file exports. */
export interface Format {
  /** `undefined` if none of the readings applies to this type. */
  select(
    document: Document,
    readings: Reading[],
    fragment: Fragment,
  ): Outcome | undefined | Promise<Outcome | undefined>
  cite(document: Document, quote: string): Citation[] | Promise<Citation[]>
}
