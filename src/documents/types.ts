import type { Kind } from '../fragments/registry.js'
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
  | ReadableStream<Uint8Array>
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
  /** Such as `shift_jis`, for bytes that have no BOM. It comes before what the document declares. */
  encoding?: string | undefined
  /** Between the fields of a CSV file. By default a comma, semicolon, tab or `|` is detected. */
  delimiter?: string | undefined
  /** The limit on a document, and on an EPUB's unzipped files: 32 MiB for markup and 256 MiB for the rest. */
  maxBytes?: number | undefined
  /** The limit on what parsing holds in memory: 2,500,000 nodes, which fit into a heap of 1 GB. */
  maxNodes?: number | undefined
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

/**
 * How to cite.
 *
 * @example
 * const options: CiteOptions = { type: 'text/html', occurrence: 2 }
 */
export interface CiteOptions extends DocumentOptions {
  /** Which one to cite, from 1, where the quote stands more than once. */
  occurrence?: number | undefined
}

/**
 * What became of a fragment.
 *
 * - `found`: all that it names is there.
 * - `fallback`: a reader lands somewhere, but not on what was named.
 * - `missing`: it is not there.
 * - `malformed`: it breaks its convention's grammar.
 * - `unchecked`: only a script or a player can tell.
 *
 * @example
 * const broken: Status[] = ['fallback', 'missing', 'malformed']
 */
export type Status = 'found' | 'fallback' | 'missing' | 'malformed' | 'unchecked'

/**
 * Where a fragment leads.
 *
 * @example
 * const explain = ({ status, reason }: Outcome) => reason ?? status
 */
export interface Outcome {
  status: Status
  targets: Target[]
  /** Why the status is not `found`, or there is no target. */
  reason?: string
}

/**
 * A name that a fragment can point at.
 *
 * @example
 * const anchor: Anchor = { fragment: 'install', line: 12 }
 */
export interface Anchor {
  /** Escaped for a link, without the `#`. */
  fragment: string
  /** From 1. A PDF's anchors have none. */
  line?: number | undefined
}

/**
 * A link in a document.
 *
 * @example
 * const link: DocumentLink = { href: 'guide.html#install', line: 3, column: 10 }
 */
export interface DocumentLink {
  /** As the document's own syntax gives it: entities are decoded, and nothing is resolved. */
  href: string
  /** The chapter of an EPUB that holds it. */
  file?: string | undefined
  /** Where it is written, from 1. A PDF's links have no such place. */
  line?: number | undefined
  column?: number | undefined
}
