import type { Span } from '../../../locate/fold.js'

/** A link's destination. Its span is the destination as it is written, without `<…>` or quotes. */
export interface Destination extends Span {
  kind: 'inline' | 'image' | 'autolink' | 'html' | 'definition' | 'reference'
  /** With escapes and entities resolved. Percent escapes stay. */
  href: string
  /** Where it is used. A reference is used in one place, and its span is in its definition. */
  at: number
}

/** An element that Markdown makes, or that is written as HTML. */
export interface Tag {
  name: string
  start: number
  attributes?: readonly { name: string; value: string }[]
  /** The Markdown of a heading's text. */
  source?: string
}

/** Hears of a document as it would be rendered, in order. Offsets are those of the source. */
export interface Visitor {
  /** Whether the text of blocks that hold no link or tag is wanted now. Skipping it saves most of the time. */
  wantsText(): boolean
  open(tag: Tag): void
  close(name: string, end: number): void
  text(text: string, start: number, end: number): void
  link?(destination: Destination): void
}
