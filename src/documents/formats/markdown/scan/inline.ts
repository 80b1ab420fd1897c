// CommonMark, "Phase 2: inline structure", for all that makes or hides a link. It jumps from one mark to the next,
// and leaves emphasis, which does neither, to heading-text.ts.
import type { Span } from '../../../../locate/fold.js'
import type { NodeMeter } from '../../../limits.js'
import { bareLinkAt } from './bare-links.js'
import * as char from './characters.js'
import { endOfMatch } from './characters.js'
import type { Definitions } from './definitions.js'
import type { Dialect } from './dialect.js'
import { JsxReader } from './jsx.js'
import { inlineDestinationAt, LABEL, MAX_LABEL_LENGTH } from './link-parts.js'
import { TAG } from './tags.js'

/**
 * A link is an `opener`, the pieces of its text, and then a `link` or a `reference` from its `]` on. An image is one
 * piece. A `bracket` is a `[` that opens nothing, and `undefined` is the `][label]` of a reference with no definition.
 */
export type PieceType =
  | 'bracket'
  | 'opener'
  | 'link'
  | 'reference'
  | 'image'
  | 'image-reference'
  | 'undefined'
  | 'autolink'
  | 'bare'
  | 'footnote'
  | 'code'
  | 'tag'
  | 'comment'

/** A part of a block that is not plain text. */
export interface Piece extends Span {
  type: PieceType
  /** The span of its destination, label, code or comment. */
  from: number
  to: number
}

/** What a block's references depend on. */
export interface InlineContext {
  dialect: Dialect
  spend: NodeMeter
  definitions: Definitions
  /** Their labels, in lower case. */
  footnotes: ReadonlySet<string>
}

const UP_TO_MARK = /[^\\`[\]<:{]*/y
/** Passes over short spans of code too, which only a heading needs as pieces. */
const UP_TO_MARK_PAST_CODE =
  /[^\\`[\]<:{]*(?:(?:`[^`]{1,200}`(?!`)|:(?!\/\/)|\{(?!\/\*))[^\\`[\]<:{]*){0,99}/y
const BACKTICKS = /`+/g
const URI_AUTOLINK = /<[A-Za-z][A-Za-z\d+.-]{1,31}:[^<>\0- ]*>/y
const DOMAIN_LABEL = '[A-Za-z\\d](?:[A-Za-z\\d-]{0,61}[A-Za-z\\d])?'
const EMAIL_AUTOLINK = new RegExp(`<[\\w.!#$%&'*+/=?^\`{|}~-]+@${DOMAIN_LABEL}(?:\\.${DOMAIN_LABEL})*>`, 'y')
const FOOTNOTE_USE = /\[\^[^\]\s]{1,999}\]/y
const ANCHOR_TAG = /<\/?a[\s>]/iy
/** What starts a comment or the like, and what ends it. The ends of `<!-->` overlap. */
const UNSEEN: [opening: RegExp, closing: string][] = [
  [/<!(?=--)/y, '-->'],
  [/<\?/y, '?>'],
  [/<!\[CDATA\[/y, ']]>'],
  [/<![A-Za-z]/y, '>'],
  [/\{\/\*/y, '*/}'],
]

function endOfBackticks(text: string, start: number): number {
  let end = start + 1
  while (end < text.length && text.charCodeAt(end) === char.BACKTICK) end++
  return end
}

class InlineScanner {
  readonly pieces: Piece[] = []
  private readonly text: string
  private readonly context: InlineContext
  /** The brackets that are still open, as indexes of pieces. */
  private readonly brackets: number[] = []
  /** A link holds no other, so this many of the open brackets can only open an image. */
  private spentBrackets = 0
  /** Where the last `[` or `]` stands. A label holds neither. */
  private lastBracket = -1
  private isInAnchor = false
  private jsx: JsxReader | undefined
  // These two keep a mark that is never closed from costing a search each time.
  private lastBackticks: Map<number, number> | undefined
  private absentClosings: string[] | undefined

  constructor(text: string, context: InlineContext) {
    this.text = text
    this.context = context
  }

  run(isInHeading: boolean): void {
    const text = this.text
    let upToMark = isInHeading ? UP_TO_MARK : UP_TO_MARK_PAST_CODE
    let escapeEnd = -1
    for (let next = 0; next < text.length; ) {
      const at = endOfMatch(upToMark, text, next)
      if (at === text.length) return
      const code = text.charCodeAt(at)
      next = at + 1
      // A tag may open a heading.
      if (code === char.LESS) upToMark = UP_TO_MARK
      if (code === char.BACKTICK) next = this.code(at)
      else if (code === char.OPEN_BRACKET) next = this.openBracket(at, escapeEnd === at)
      else if (code === char.CLOSE_BRACKET) next = this.closeBracket(at)
      else if (code === char.LESS) next = this.angle(at)
      else if (code === char.COLON) next = this.bareLink(at)
      else if (code === char.BACKSLASH) escapeEnd = ++next
      else if (this.context.dialect.isMdx) next = this.unseen(at)
    }
  }

  /** Gives its end. */
  private add(type: PieceType, start: number, end: number, from: number, to: number): number {
    this.context.spend(1)
    this.pieces.push({ type, start, end, from, to })
    return end
  }

  private code(start: number): number {
    const text = this.text
    const from = endOfBackticks(text, start)
    const length = from - start
    if (this.lastBackticks && (this.lastBackticks.get(length) ?? -1) < from) return from
    for (let to = text.indexOf('`', from); to >= 0; ) {
      const end = endOfBackticks(text, to)
      if (end - to === length) return this.add('code', start, end, from, to)
      to = text.indexOf('`', end)
    }
    this.lastBackticks = new Map()
    for (const run of text.matchAll(BACKTICKS)) this.lastBackticks.set(run[0].length, run.index)
    return from
  }

  private openBracket(at: number, isAfterEscape: boolean): number {
    const text = this.text
    const { footnotes } = this.context
    const noteEnd = footnotes.size > 0 ? endOfMatch(FOOTNOTE_USE, text, at) : -1
    const isNote = noteEnd >= 0 && text.charCodeAt(noteEnd) !== char.OPEN_PAREN
    this.lastBracket = at
    if (isNote && footnotes.has(text.slice(at + 2, noteEnd - 1).toLowerCase()))
      return this.add('footnote', at, noteEnd, at + 2, noteEnd - 1)
    const isImage = at > 0 && !isAfterEscape && text.charCodeAt(at - 1) === char.BANG
    this.brackets.push(this.pieces.length)
    return this.add('bracket', isImage ? at - 1 : at, at + 1, at, at)
  }

  private closeBracket(at: number): number {
    const text = this.text
    const index = this.brackets.pop()
    const lastBracket = this.lastBracket
    this.lastBracket = at
    if (index === undefined) return at + 1
    const opener = this.pieces[index] as Piece
    const isSpent = this.brackets.length < this.spentBrackets
    if (isSpent) this.spentBrackets = this.brackets.length
    if (isSpent && opener.start === opener.from) return at + 1

    const following = at + 1 < text.length ? text.charCodeAt(at + 1) : 0
    const inline = following === char.OPEN_PAREN && inlineDestinationAt(text, at + 1, this.context.dialect)
    if (inline) return this.closeLink(index, 'link', at, inline.next, inline.start, inline.end)

    const labelEnd = following === char.OPEN_BRACKET ? endOfMatch(LABEL, text, at + 1) : -1
    const hasOwnLabel = labelEnd > at + '][]'.length
    if (!hasOwnLabel && (lastBracket !== opener.from || at - opener.end > MAX_LABEL_LENGTH)) return at + 1
    const from = hasOwnLabel ? at + 2 : opener.end
    const to = hasOwnLabel ? labelEnd - 1 : at
    if (this.context.definitions.find(text.slice(from, to)))
      return this.closeLink(index, 'reference', at, Math.max(labelEnd, at + 1), from, to)
    if (labelEnd >= 0) this.add('undefined', opener.from, labelEnd, from, to)
    return at + 1
  }

  private closeLink(
    index: number,
    type: 'link' | 'reference',
    at: number,
    end: number,
    from: number,
    to: number,
  ): number {
    const { pieces } = this
    const opener = pieces[index] as Piece
    if (opener.start < opener.from) {
      // An image's description is only text, whatever it holds.
      pieces.length = index
      return this.add(type === 'link' ? 'image' : 'image-reference', opener.start, end, from, to)
    }
    opener.type = 'opener'
    for (let inner = index + 1; inner < pieces.length; inner++) {
      const piece = pieces[inner] as Piece
      if (piece.type === 'bare' || piece.type === 'undefined') piece.type = 'bracket'
    }
    this.spentBrackets = this.brackets.length
    return this.add(type, at, end, from, to)
  }

  private angle(start: number): number {
    const text = this.text
    let end = this.context.dialect.isMdx ? -1 : endOfMatch(TAG, text, start)
    if (end < 0) {
      end = Math.max(endOfMatch(URI_AUTOLINK, text, start), endOfMatch(EMAIL_AUTOLINK, text, start))
      if (end >= 0) return this.add('autolink', start, end, start + 1, end - 1)
      if (this.context.dialect.isMdx) this.jsx ??= new JsxReader(text)
      const tag = this.jsx?.tagAt(start)
      if (!tag?.isWhole) return tag?.end ?? this.unseen(start)
      end = tag.end
    }
    if (endOfMatch(ANCHOR_TAG, text, start) >= 0) this.isInAnchor = text[start + 1] !== '/'
    return this.add('tag', start, end, start, end)
  }

  private unseen(start: number): number {
    for (const [opening, closing] of UNSEEN) {
      const from = endOfMatch(opening, this.text, start)
      if (from < 0 || this.absentClosings?.includes(closing)) continue
      const to = this.text.indexOf(closing, from)
      if (to >= 0)
        return this.add('comment', start, to + closing.length, closing === '-->' ? from + 2 : from, to)
      this.absentClosings = [...(this.absentClosings ?? []), closing]
    }
    return start + 1
  }

  private bareLink(colon: number): number {
    const link =
      this.isInAnchor || this.text[colon + 1] !== '/'
        ? undefined
        : bareLinkAt(this.text, colon, this.brackets.length > 0)
    return link ? this.add('bare', link.start, link.end, link.start, link.end) : colon + 1
  }
}

/** The pieces of a paragraph, heading or cell, in order. Outside headings, spans of code may be left out. */
export function scanInline(text: string, context: InlineContext, isInHeading: boolean): Piece[] {
  const scanner = new InlineScanner(text, context)
  scanner.run(isInHeading)
  return scanner.pieces
}
