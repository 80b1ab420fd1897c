import type { Span } from '../../../../locate/fold.js'
import type { Position } from '../../../source/lines.js'
import type { MarkupLinkKind } from '../../html/references.js'
import type { Comment } from '../../html/scanner.js'

/** Its span is its whole lines, or from its start tag to its end tag. */
export interface Heading extends Span {
  level: number
  line: number
  /** As it is rendered: no markup, tags or images, and not trimmed. */
  text: string
  /** Its Markdown, without the `#` marks. A heading that is written as HTML has none. */
  source: string | undefined
  /** Where its Markdown, or what follows its start tag, begins. */
  sourceStart: number
  /** The id that GitHub gives it, without `user-content-`. */
  id: string
}

/** An `id`, the `name` of an `a`, or a footnote's `fn-label` or `fnref-label`. */
export interface OutlineId {
  id: string
  line: number
  start: number
}

export type OutlineLinkKind = 'inline' | 'image' | 'autolink' | 'definition' | MarkupLinkKind

/** A destination. Its span and position are where it is written, without `<…>` or quotes. */
export interface OutlineLink extends Span, Position {
  kind: OutlineLinkKind
  /** With escapes and entities resolved. Percent escapes stay. */
  href: string
  /** A definition's, as it is written. */
  label?: string
  /** Whether a reference leads to this definition. */
  isUsed?: boolean
}

/** `[text][label]`, where nothing defines the label. Its span and position are the label's. */
export interface UndefinedReference extends Span, Position {
  label: string
}

export interface CodeBlock extends Span {
  /** What follows the opening fence. Indented code has none. */
  info: string | undefined
  /** Where the code itself begins. */
  bodyStart: number
}

/** What links can point at in a Markdown file, and the links in it. Each list is in the file's order. */
export interface Outline {
  headings: Heading[]
  ids: OutlineId[]
  /** A reference is listed once, as its definition. */
  links: OutlineLink[]
  undefinedReferences: UndefinedReference[]
  code: CodeBlock[]
  comments: Comment[]
  frontMatter: string | undefined
}
