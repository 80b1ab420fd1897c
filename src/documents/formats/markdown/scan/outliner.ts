// Gathers the outline of a document from its blocks and their pieces.
import { decodeHTML } from 'entities/decode'
import { countBelow } from '../../../../locate/fold.js'
import { COST, type NodeMeter } from '../../../limits.js'
import { type MarkupListener, ReferenceReader } from '../../html/references.js'
import { type Attribute, scanTags } from '../../html/scanner.js'
import type { Block, Blocks } from './blocks.js'
import { endOfMatch, skipWhitespace, trimmedEnd } from './characters.js'
import { Definitions } from './definitions.js'
import type { Dialect } from './dialect.js'
import { plainHeadingText, renderedText } from './heading-text.js'
import { type InlineContext, type Piece, scanInline } from './inline.js'
import { JsxReader } from './jsx.js'
import { definitionAt, unescaped } from './link-parts.js'
import type { Heading, Outline, OutlineLink, OutlineLinkKind } from './outline-types.js'
import { cellsOf } from './tables.js'
import { isMeantAsLink } from './undefined-references.js'

/** Only a block with one of these can hold a link, an id or a comment. */
const NOTABLE = /[[<]|:\/\/|\{\/\*/g
const HEADING_TAG = /^h[1-6]$/
const ANY_HEADING_TAG = /<\/?h[1-6]/i
/** Names that HTML does not have: `Card`, `Tabs.Item`, `router-link`. */
const COMPONENT = /<(?:[A-Z]+[a-z]|[A-Za-z\d]+[.-])/y
const JSX_COMPONENT = /^[A-Z]|[.-]/

export class Outliner implements InlineContext {
  readonly definitions = new Definitions()
  readonly footnotes = new Set<string>()
  /** Footnotes are numbered in the order of their first use. */
  private readonly noteNumbers = new Map<string, number>()
  /** A heading whose start tag has been read, and its end tag not. */
  private openHeading: Heading | undefined
  /** The first notable offset that no block has passed. */
  private notable = -1

  constructor(
    readonly text: string,
    readonly lineStarts: number[],
    readonly dialect: Dialect,
    readonly spend: NodeMeter,
    readonly outline: Outline,
  ) {}

  /** Definitions hold for the whole document, so they are read before all else. */
  read({ blocks, definers }: Blocks): void {
    const defined: OutlineLink[] = []
    for (const block of definers) this.define(block, defined)
    for (let index = 0; index < blocks.length; index++) this.readBlock(blocks[index] as Block)
    if (defined.length > 0)
      this.outline.links = this.outline.links.concat(defined).sort((a, b) => a.start - b.start)
  }

  private lineAt(offset: number): number {
    return countBelow(this.lineStarts, Math.min(offset + 1, this.text.length))
  }

  private linkAt(kind: OutlineLinkKind, href: string, start: number, end: number): OutlineLink {
    this.spend(COST.link)
    const line = this.lineAt(start)
    return { kind, href, start, end, line, column: start - (this.lineStarts[line - 1] as number) + 1 }
  }

  private addId(id: string, start: number): void {
    this.spend(COST.target)
    this.outline.ids.push({ id, line: this.lineAt(start), start })
  }

  /** Takes the definitions off the start of a paragraph. */
  private define(block: Block, defined: OutlineLink[]): void {
    const { type, start, end } = block
    const text = this.text.slice(start, end)
    if (type === 'footnote') {
      this.footnotes.add(text.toLowerCase())
      return
    }
    for (let found = definitionAt(text, 0, this.dialect); found; ) {
      const { label, destination } = found
      const href = unescaped(text.slice(destination.start, destination.end))
      const link = this.linkAt('definition', href, start + destination.start, start + destination.end)
      link.label = label
      link.isUsed = false
      defined.push(link)
      this.definitions.add(label, link)
      block.start = start + skipWhitespace(text, destination.next)
      found = definitionAt(text, block.start - start, this.dialect)
    }
  }

  private readBlock(block: Block): void {
    const { type, start, end } = block
    if (type === 'fence' || type === 'code') this.addCode(block)
    else if (type === 'footnote')
      this.addId(
        `fn-${this.text.slice(start, end).toLowerCase()}`,
        this.lineStarts[this.lineAt(start) - 1] as number,
      )
    else if (type === 'heading' || (type === 'underlined' && start < end)) this.addHeading(block)
    else if (type === 'html' && this.isLoneComment(start, end)) return
    else if (!this.openHeading && !this.isNotable(start, end)) return
    else if (type === 'html') this.readHtml(start, end)
    else if (type !== 'row') this.readProse(start, end)
    else for (const cell of cellsOf(this.text, start, end, block.size)) this.readProse(cell.start, cell.end)
  }

  /** Lists a block that is one comment and no more, as most HTML in Markdown is. */
  private isLoneComment(start: number, end: number): boolean {
    const closing = this.text.startsWith('<!--', start)
      ? start + this.text.slice(start, end).indexOf('-->')
      : -1
    const isLone = closing > start && closing + '-->'.length === trimmedEnd(this.text, start, end)
    if (isLone)
      this.outline.comments.push({
        text: this.text.slice(start + '<!--'.length, closing),
        start,
        end: closing + '-->'.length,
      })
    return isLone
  }

  private isNotable(start: number, end: number): boolean {
    if (this.notable <= start) {
      const next = endOfMatch(NOTABLE, this.text, start)
      this.notable = next < 0 ? this.text.length + 1 : next
    }
    return this.notable <= end
  }

  private addCode({ type, start, end, size }: Block): void {
    const lineEnd = type === 'fence' ? this.text.indexOf('\n', start) : start - 1
    const bodyStart = type === 'fence' && lineEnd < 0 ? end : Math.min(lineEnd + 1, end)
    const info = type === 'fence' ? this.text.slice(start + size, bodyStart).trim() : undefined
    this.outline.code.push({ start, end, info, bodyStart })
  }

  private addHeading({ type, start, end: blockEnd, size: level }: Block): void {
    const end = trimmedEnd(this.text, start, blockEnd)
    const source = this.text.slice(start, end)
    const line = this.lineAt(type === 'heading' ? start - 1 : start)
    const lastLine = type === 'heading' ? line : this.lineAt(end - 1) + 1
    const plain = plainHeadingText(source)
    const heading: Heading = {
      level,
      line,
      text: plain ?? '',
      source,
      sourceStart: start,
      id: '',
      start: this.lineStarts[line - 1] as number,
      end: this.lineStarts[lastLine] as number,
    }
    this.spend(COST.htmlElement)
    this.outline.headings.push(heading)
    this.openHeading = heading
    if (plain === undefined) this.readProse(start, end)
    this.openHeading = undefined
  }

  private readProse(start: number, end: number): void {
    const text = this.text.slice(start, trimmedEnd(this.text, start, end))
    const pieces = scanInline(text, this, this.openHeading !== undefined)
    // The part of this block that belongs to the open heading: its first offset and piece.
    let from = 0
    let first = 0
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index] as Piece
      const heading = this.openHeading
      this.readPiece(text, piece, start)
      if (heading === this.openHeading) continue
      if (heading) heading.text += this.rendered(text, from, piece.start, pieces.slice(first, index))
      from = piece.end
      first = index + 1
    }
    if (this.openHeading) this.openHeading.text += this.rendered(text, from, text.length, pieces.slice(first))
  }

  private rendered(text: string, start: number, end: number, pieces: Piece[]): string {
    return renderedText(
      text,
      { start, end },
      pieces,
      (label) => this.noteNumbers.get(label.toLowerCase()) ?? 0,
    )
  }

  /** `offset` is where the block's text starts in the document. */
  private readPiece(text: string, piece: Piece, offset: number): void {
    const { type, start, end, from, to } = piece
    if (type === 'code' || type === 'bracket' || type === 'opener') return
    const { links, comments, undefinedReferences } = this.outline
    const written = text.slice(from, to)
    switch (type) {
      case 'link':
      case 'image':
        links.push(
          this.linkAt(type === 'link' ? 'inline' : type, unescaped(written), offset + from, offset + to),
        )
        break
      case 'bare':
      case 'autolink':
        links.push(
          this.linkAt(
            'autolink',
            written.includes(':') ? written : `mailto:${written}`,
            offset + from,
            offset + to,
          ),
        )
        break
      case 'reference':
      case 'image-reference':
        ;(this.definitions.find(written) as OutlineLink).isUsed = true
        break
      case 'undefined':
        if (isMeantAsLink(text, piece, !this.definitions.isEmpty)) {
          const { kind, href: label, ...place } = this.linkAt('inline', written, offset + from, offset + to)
          undefinedReferences.push({ label, ...place })
        }
        break
      case 'footnote': {
        const label = written.toLowerCase()
        if (!this.noteNumbers.has(label)) this.noteNumbers.set(label, this.noteNumbers.size + 1)
        this.addId(`fnref-${label}`, offset + start)
        break
      }
      case 'comment':
        comments.push({ text: written, start: offset + start, end: offset + end })
        break
      case 'tag':
        if (this.dialect.isMdx) this.readJsx(written, offset + start)
        else if (written.includes('=') || ANY_HEADING_TAG.test(written))
          this.readHtml(offset + start, offset + end)
    }
  }

  private readerAt(markup: string, offset: number): ReferenceReader {
    const listener: MarkupListener = {
      link: (kind, href, start, end) => {
        // In a template, braces hold an expression.
        if (href[0] !== '{' || this.dialect.templates)
          this.outline.links.push(this.linkAt(kind, href, offset + start, offset + end))
      },
      id: (id, start) => this.addId(id, offset + start),
    }
    return new ReferenceReader(markup, listener)
  }

  private readJsx(markup: string, offset: number): void {
    const { name = '', attributes = [] } = new JsxReader(markup).tagAt(0) ?? {}
    const end = offset + markup.length
    if (name[0] === '/') this.closeTag(name.slice(1), end)
    else if (JSX_COMPONENT.test(name)) this.readerAt(markup, offset).component(name, attributes, 0)
    else {
      this.readerAt(markup, offset).tag(name, attributes, 0)
      if (!markup.endsWith('/>')) this.openTag(name, offset, end)
    }
  }

  /** HTML comes in pieces that open and close each other, so it is read as tags and not as a tree. */
  private readHtml(offset: number, blockEnd: number): void {
    const markup = this.text.slice(offset, blockEnd)
    const reader = this.readerAt(markup, offset)
    let textStart = 0
    const pass = (start: number, end: number): void => {
      if (this.openHeading)
        this.openHeading.text += decodeHTML(markup.slice(textStart, start).replaceAll('\r', ''))
      textStart = end
    }
    const hasHeading = this.openHeading !== undefined || ANY_HEADING_TAG.test(markup)
    scanTags(markup, hasHeading ? 'heading' : 'pieces', {
      tag: (name: string, attributes: Attribute[], start: number, end: number) => {
        pass(start, end)
        if (endOfMatch(COMPONENT, markup, start) >= 0) reader.component(name, attributes, start)
        else reader.tag(name, attributes, start)
        if (markup[end - 2] !== '/') this.openTag(name, offset + start, offset + end)
      },
      endTag: (name, start, end) => {
        pass(start, end)
        this.closeTag(name, offset + end)
      },
      comment: ({ text, start, end }) => {
        pass(start, end)
        this.outline.comments.push({ text, start: offset + start, end: offset + end })
      },
      style: (start, end) => reader.style(start, end),
    })
    pass(markup.length, 0)
  }

  private openTag(name: string, start: number, end: number): void {
    if (!HEADING_TAG.test(name)) return
    this.spend(COST.htmlElement)
    const [level, line] = [Number(name[1]), this.lineAt(start)]
    this.openHeading = {
      level,
      line,
      text: '',
      source: undefined,
      sourceStart: end,
      id: '',
      start,
      end: start,
    }
    this.outline.headings.push(this.openHeading)
  }

  private closeTag(name: string, end: number): void {
    if (!this.openHeading || !HEADING_TAG.test(name)) return
    this.openHeading.end = end
    this.openHeading = undefined
  }
}
