import type { DocumentOptions } from '../types.js'

/**
 * A passage with the text around it, as the W3C's Web Annotation model and Hypothesis store it.
 *
 * @example
 * const selector: TextQuoteSelector = { type: 'TextQuoteSelector', exact: 'hunt', prefix: 'Owls ', suffix: ' mice.' }
 */
export interface TextQuoteSelector {
  type?: 'TextQuoteSelector' | undefined
  exact: string
  prefix?: string | undefined
  suffix?: string | undefined
}

/**
 * How to seek a quote.
 *
 * @example
 * const options: FindQuoteOptions = { type: 'text/html', exclude: 'nav, footer, .sidebar' }
 */
export interface FindQuoteOptions extends DocumentOptions {
  /** Elements to leave out, as CSS selectors of a tag, classes, an id and attributes, without combinators. */
  exclude?: string | readonly string[] | undefined
  /** Which place to give, from 1, where the quote stands more than once. By default the first. */
  occurrence?: number | undefined
}

/** Where `text` differs from the quote. `start` and `end` are offsets in `text`, and equal where it lacks words. */
export interface Difference {
  start: number
  end: number
  /** What the quote has there. */
  quoted: string
}

/** A line of a passage, in the PDF's own coordinates: points, with `y` going up. `x, y` is its lower left corner. */
export interface Rectangle {
  page: number
  x: number
  y: number
  width: number
  height: number
}

/** What a type of document knows of where a passage is. */
export interface PassageLocation {
  /** Selects the passage, or in a page those of its lines that a browser can be led to. It has no `#`. */
  fragment: string
  /** False for a fragment that needs hpurl or a reading system: `!s3!…`, `char=…` or a CFI. */
  browserFollows: boolean
  /** The passage's range in the decoded source, and the line where it starts, from 1. */
  start?: number | undefined
  end?: number | undefined
  line?: number | undefined
  /** In a PDF, the page where it starts, from 1. */
  page?: number | undefined
  rectangles?: Rectangle[] | undefined
  /** In an EPUB, the chapter where it starts. */
  file?: string | undefined
}

/**
 * A passage that answers to a quote.
 *
 * - `exact`: these characters, spaces aside, from a word's start to a word's end.
 * - `loose`: these words, set otherwise.
 * - `elided`: the quote's parts, in order and near each other.
 * - `near`: it differs in a word, a digit, a mark, a case or an accent, or the quote cuts off a negation.
 *
 * @example
 * const isFaithful = ({ match }: FoundQuote) => match !== 'near'
 */
export interface FoundQuote extends PassageLocation {
  match: 'exact' | 'loose' | 'elided' | 'near'
  /** What the document says, with single spaces and a line for each block. */
  text: string
  /** Store it to find the passage again. */
  selector: { type: 'TextQuoteSelector'; exact: string; prefix: string; suffix: string }
  /** How many places answer as well as this one, itself included. */
  count: number
  /** For `near` the words that differ, and for `elided` those that were left out. */
  differences: Difference[]
}

/**
 * What `findQuote` gives: a passage, or `{ match: 'none' }`.
 *
 * @example
 * const linkOf = (result: QuoteResult) => (result.match === 'none' ? undefined : `#${result.fragment}`)
 */
export type QuoteResult =
  FoundQuote | ({ match: 'none' } & { [Field in Exclude<keyof FoundQuote, 'match'>]?: never })
