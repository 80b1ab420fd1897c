// CommonMark, "Phase 1: block structure", with GitHub's tables and footnotes. It builds no tree: a link does not
// care which list it is in, so containers are followed only to find where the leaves start and end.
import type { Span } from '../../../../locate/fold.js'
import * as char from './characters.js'
import { endOfMatch, skipWhitespace, trimmedEnd } from './characters.js'
import type { Dialect } from './dialect.js'
import { JsxReader } from './jsx.js'
import { cellsOf, columnsOfRule } from './tables.js'
import { COMMENT_BLOCK, htmlBlockAt } from './tags.js'

/** A `row` is a table's. A `footnote` spans the label of a definition, whose content follows as other blocks. */
export type BlockType =
  'paragraph' | 'heading' | 'underlined' | 'row' | 'html' | 'fence' | 'code' | 'footnote'

/** The span of a heading is its text, without the marks. */
export interface Block extends Span {
  type: BlockType
  /** The level of a heading, the columns of a row, or the length of a fence's mark. */
  size: number
}

export interface Blocks {
  blocks: Block[]
  /** Those of them that may define a label: footnotes, and paragraphs that start with `[`. */
  definers: Block[]
  /** The offset of each `>` that continues a paragraph or HTML, and is no part of it. */
  quoteMarks: number[]
}

/** A container is a quote, or else the indent that its lines need. */
const QUOTE = -1
const MAX_NESTING = 100
const TAB_STOP = 4
const CODE_INDENT = 4

const HEADING_MARK = /#{1,6}(?![^ \t\r\n])/y
const FENCE_MARK = /`{3,}(?=[^`\n]*(?![^\n]))|~{3,}/y
const UNDERLINE = /(?:=+|-+)[ \t\r]*(?![^\n])/y
const THEMATIC_BREAK = /([*_-])[ \t]*\1[ \t]*\1(?:[ \t\r]|\1)*(?![^\n])/y
const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?![^ \t\r\n])/y
/** Only such an item can interrupt a paragraph. */
const FIRST_ITEM = /(?:[-+*]|0*1[.)])[ \t]+[^ \t\r\n]/y
const FOOTNOTE_LABEL = /\[\^[^\]\s]{1,999}\]:/y
const EMPTY_LINE = /\n(?=[ \t\r]*(?![^\n]))/g
const MARKDOWN_ATTRIBUTE = /<[^<>\n]*\smarkdown(?!=["']?0)[=\s>]/y
const MODULE_CODE = /(?:import|export)[ {*]/y
/** Lines that can neither start a block nor head a table. They continue a paragraph, whatever containers it is in. */
const PLAIN_LINES = /(?:\n[ \t]*(?:[^\0- #`~<{=*_+>[|:\d-]|`(?!``)|\[(?!\^))[^\n|]*(?![^\n])){1,999}/y

// The scanners' members are `private` and not `#private`, which V8 is slower to reach before it has optimized.
class BlockScanner implements Blocks {
  readonly blocks: Block[] = []
  readonly definers: Block[] = []
  readonly quoteMarks: number[] = []
  private readonly text: string
  private readonly dialect: Dialect
  private readonly codeIndent: number
  private readonly jsx: JsxReader | undefined

  private readonly containers: number[] = []
  /** From this column on, a mark is a part of the open fence's text, also where indented lines are prose. */
  private fenceLimit = 0
  /** How many of the containers this line continues. */
  private continued = 0
  /** Whether the innermost container is an item with nothing in it yet. */
  private isEmptyItem = false
  /** The block that the next line may continue. */
  private open: Block | undefined
  private closingOfHtml: RegExp | undefined
  /** Where the last line of the open paragraph starts, or where it ends if it cannot head a table. */
  private possibleHead = 0
  /** The marks of the open fences that hold Markdown. */
  private readonly proseFences: string[] = []

  private lineEnd = 0
  /** The line's first character that is neither a container's mark nor a space, and its column. */
  private first = 0
  private firstColumn = 0
  /** The column that the containers' marks and indents reach. */
  private margin = 0

  constructor(text: string, dialect: Dialect) {
    this.text = text
    this.dialect = dialect
    this.codeIndent = dialect.isMdx || dialect.indentedCode === false ? text.length : CODE_INDENT
    this.jsx = dialect.isMdx ? new JsxReader(text) : undefined
  }

  run(from: number): void {
    const text = this.text
    const containers = this.containers
    for (let start = from; start < text.length; start = this.lineEnd + 1) {
      const isOutside = containers.length === 0
      if (
        isOutside &&
        text.charCodeAt(start) === char.NEWLINE &&
        (this.open?.type ?? 'paragraph') === 'paragraph'
      ) {
        this.open = undefined
        this.lineEnd = start
        continue
      }
      this.extendLineTo(start)
      this.margin = 0
      this.skipSpaces(start, 0)
      this.continued = isOutside ? 0 : this.continueContainers()
      if (this.open && this.continued === containers.length && this.continueVerbatim(this.open)) continue
      while (this.startBlock());
    }
  }

  /** Ends the line at the first line ending from an offset on. So several lines can be taken as one. */
  private extendLineTo(offset: number): void {
    const end = offset < 0 ? -1 : this.text.indexOf('\n', offset)
    this.lineEnd = end < 0 ? this.text.length : end
  }

  private skipSpaces(from: number, fromColumn: number): void {
    let at = from
    let column = fromColumn
    for (; at < this.lineEnd; at++) {
      const code = this.text.charCodeAt(at)
      if (code === char.SPACE) column++
      else if (code === char.TAB) column += TAB_STOP - (column % TAB_STOP)
      else if (code !== char.RETURN) break
    }
    this.first = at
    this.firstColumn = column
  }

  /** Moves past a container's mark, and the spaces after it. */
  private passMark(end: number): void {
    this.margin = this.firstColumn + end - this.first
    this.skipSpaces(end, this.margin)
  }

  private passQuoteMark(): void {
    this.passMark(this.first + 1)
    if (this.firstColumn > this.margin) this.margin++
  }

  private continueContainers(): number {
    const containers = this.containers
    for (let depth = 0; depth < containers.length; depth++) {
      const width = containers[depth] as number
      const indent = this.firstColumn - this.margin
      if (this.first === this.lineEnd) {
        if (width === QUOTE || (this.isEmptyItem && depth === containers.length - 1)) return depth
      } else if (width !== QUOTE) {
        if (indent < width) return depth
        this.margin += width
      } else {
        if (indent >= this.codeIndent || this.text.charCodeAt(this.first) !== char.GREATER) return depth
        if (this.open?.type === 'paragraph' || this.open?.type === 'html') this.quoteMarks.push(this.first)
        this.passQuoteMark()
      }
    }
    return containers.length
  }

  /** Whether the line is one more of code or HTML. */
  private continueVerbatim(open: Block): boolean {
    if (open.type === 'paragraph' || open.type === 'row') return false
    const isEmpty = this.first === this.lineEnd
    const isIndented = this.firstColumn - this.margin >= this.codeIndent
    if (open.type === 'code' && isEmpty) return true
    if (open.type === 'code' ? !isIndented : open.type === 'html' && isEmpty && !this.closingOfHtml)
      return false
    open.end = this.lineEnd
    if (open.type === 'html') this.closeHtmlIfEnded()
    else if (
      open.type === 'fence' &&
      !isIndented &&
      this.firstColumn < this.fenceLimit &&
      this.isClosingFence(open.start, open.size)
    )
      this.open = undefined
    return true
  }

  /** Whether the line closes the fence whose mark is at an offset. */
  private isClosingFence(opening: number, size: number): boolean {
    const text = this.text
    const mark = text.charCodeAt(opening)
    let at = this.first
    while (at < this.lineEnd && text.charCodeAt(at) === mark) at++
    return at - this.first >= size && trimmedEnd(text, at, this.lineEnd) === at
  }

  private closeHtmlIfEnded(): void {
    const closing = this.closingOfHtml
    if (closing && endOfMatch(closing, this.text.slice(this.first, this.lineEnd), 0) >= 0)
      this.open = undefined
  }

  /** Closes the open block, and the containers that the line does not continue. */
  private close(): void {
    while (this.continued < this.containers.length) this.containers.pop()
    this.open = undefined
    this.isEmptyItem = false
  }

  private add(type: BlockType, start: number, end: number, size: number): Block {
    this.close()
    const block = { type, start, end, size }
    this.blocks.push(block)
    return block
  }

  private enter(container: number): void {
    this.close()
    this.continued = this.containers.push(container)
  }

  /** Reads what stands first on the line. If that opens a container, the rest of the line is still to be read. */
  private startBlock(): boolean {
    const first = this.first
    if (first === this.lineEnd) this.close()
    else if (this.firstColumn - this.margin < this.codeIndent) {
      const code = this.text.charCodeAt(first)
      if (this.startLeaf(code)) return false
      if (this.continued < MAX_NESTING && this.startContainer(code)) return this.first < this.lineEnd
      if (!(code === char.PIPE || code === char.DASH || code === char.COLON) || !this.startTable())
        this.addText()
    } else if (this.open?.type === 'paragraph') this.addText()
    else this.open = this.add('code', first, this.lineEnd, 0)
    return false
  }

  private startLeaf(code: number): boolean {
    switch (code) {
      case char.HASH:
        return this.startHeading()
      case char.BACKTICK:
      case char.TILDE:
        return this.text.charCodeAt(this.first + 1) === code && this.startFence()
      case char.LESS:
        return this.startHtml() || this.startJsx()
      case char.OPEN_BRACE:
        return this.startJsx()
      case char.EQUALS:
        return this.underline(1)
      case char.DASH:
        return this.underline(2) || this.breakTheme()
      case char.STAR:
      case char.UNDERSCORE:
        return this.breakTheme()
      default:
        return this.jsx !== undefined && this.startModuleCode()
    }
  }

  private startContainer(code: number): boolean {
    if (code === char.OPEN_BRACKET) return this.startFootnote()
    if (code !== char.GREATER) return code >= char.STAR && code < char.COLON && this.startItem()
    this.enter(QUOTE)
    this.passQuoteMark()
    return true
  }

  /** The paragraph that the line would continue, if it has the marks of all that paragraph's containers. */
  private ownParagraph(): Block | undefined {
    return this.open?.type === 'paragraph' && this.continued === this.containers.length
      ? this.open
      : undefined
  }

  private addText(): void {
    const open = this.open
    if (open?.type === 'row' && this.continued === this.containers.length) {
      this.open = this.add('row', this.first, this.lineEnd, open.size)
      return
    }
    const plainEnd = endOfMatch(PLAIN_LINES, this.text, this.lineEnd)
    this.possibleHead = plainEnd < 0 ? this.first : plainEnd
    if (plainEnd >= 0) this.lineEnd = plainEnd
    if (open?.type === 'paragraph') open.end = this.lineEnd
    else {
      this.open = this.add('paragraph', this.first, this.lineEnd, 0)
      if (this.text.charCodeAt(this.first) === char.OPEN_BRACKET) this.definers.push(this.open)
    }
  }

  private startItem(): boolean {
    const markEnd = endOfMatch(LIST_MARKER, this.text, this.first)
    if (markEnd < 0 || (this.ownParagraph() && endOfMatch(FIRST_ITEM, this.text, this.first) < 0))
      return false
    const outerMargin = this.margin
    this.passMark(markEnd)
    const gap = this.firstColumn - this.margin
    const isEmpty = this.first === this.lineEnd
    this.margin += isEmpty || gap > CODE_INDENT ? 1 : gap
    this.enter(this.margin - outerMargin)
    this.isEmptyItem = isEmpty
    return true
  }

  private startFootnote(): boolean {
    const markEnd = endOfMatch(FOOTNOTE_LABEL, this.text, this.first)
    if (markEnd < 0) return false
    this.definers.push(this.add('footnote', this.first + '[^'.length, markEnd - ']:'.length, 0))
    this.enter(CODE_INDENT)
    this.passMark(markEnd)
    this.margin = this.firstColumn
    return true
  }

  private startHeading(): boolean {
    const text = this.text
    const markEnd = endOfMatch(HEADING_MARK, text, this.first)
    if (markEnd < 0) return false
    let end = trimmedEnd(text, markEnd, this.lineEnd)
    let closing = end
    while (closing > markEnd && text.charCodeAt(closing - 1) === char.HASH) closing--
    if (char.isWhitespace(text.charCodeAt(closing - 1))) end = trimmedEnd(text, markEnd, closing)
    this.add('heading', end > markEnd ? skipWhitespace(text, markEnd) : end, end, markEnd - this.first)
    return true
  }

  private underline(level: number): boolean {
    const paragraph = this.ownParagraph()
    if (!paragraph || endOfMatch(UNDERLINE, this.text, this.first) < 0) return false
    paragraph.type = 'underlined'
    paragraph.size = level
    this.close()
    return true
  }

  private breakTheme(): boolean {
    if (endOfMatch(THEMATIC_BREAK, this.text, this.first) < 0) return false
    this.close()
    return true
  }

  /** The paragraph's last line becomes the table's head. */
  private startTable(): boolean {
    const text = this.text
    const head = this.possibleHead
    const paragraph = this.ownParagraph()
    const columns = paragraph ? columnsOfRule(text, this.first, this.lineEnd) : 0
    if (!paragraph || columns === 0) return false
    const { end } = paragraph
    if (!text.slice(head, end).includes('|') || cellsOf(text, head, end).length !== columns) return false
    paragraph.end = head
    this.open = this.add('row', head, end, columns)
    return true
  }

  private startFence(): boolean {
    const text = this.text
    const start = this.first
    const markEnd = endOfMatch(FENCE_MARK, text, start)
    if (markEnd < 0) return false
    const mark = text.slice(start, markEnd)
    if (this.dialect.proseFences && this.passProseFence(mark, text.slice(markEnd, this.lineEnd).trim()))
      return true
    const fence = this.add('fence', start, this.lineEnd, mark.length)
    this.open = fence
    this.fenceLimit = this.dialect.indentedCode === false ? this.firstColumn + CODE_INDENT : Infinity
    if (this.containers.length > 0) return true
    // Outside containers, only a line with the mark can end it, so the lines before that need no look.
    const closing = text.indexOf(mark, this.lineEnd)
    fence.end = this.lineEnd = closing < 0 ? text.length : text.lastIndexOf('\n', closing)
    return true
  }

  private passProseFence(mark: string, info: string): boolean {
    const opening = this.proseFences.at(-1)
    if (!info && opening && mark.startsWith(opening)) this.proseFences.pop()
    else if (this.dialect.proseFences?.test(info)) this.proseFences.push(mark)
    else return false
    this.close()
    return true
  }

  private startHtml(): boolean {
    const text = this.text
    const start = this.first
    const { isMdx, htmlBlocks = !isMdx, markdownInHtml } = this.dialect
    const kind = htmlBlockAt(text, start, this.open?.type === 'paragraph')
    if (!kind || (!htmlBlocks && kind !== COMMENT_BLOCK)) return false
    if (markdownInHtml && endOfMatch(MARKDOWN_ATTRIBUTE, text, start) >= 0) {
      this.add('paragraph', start, this.lineEnd, 0)
      return true
    }
    const block = this.add('html', start, this.lineEnd, 0)
    if (this.containers.length === 0 && (kind.closing || !markdownInHtml)) {
      // Outside containers, one search finds the last line.
      this.extendLineTo(endOfMatch(kind.closing ?? EMPTY_LINE, text, start) - 1)
      block.end = this.lineEnd
    } else {
      this.open = block
      this.closingOfHtml = kind.closing
      this.closeHtmlIfEnded()
    }
    return true
  }

  /** A tag or an expression may span empty lines. One that ends its line is a block of its own. */
  private startJsx(): boolean {
    const [text, start, jsx] = [this.text, this.first, this.jsx]
    if (!jsx || this.containers.includes(QUOTE)) return false
    const isExpression = text.charCodeAt(start) === char.OPEN_BRACE
    const end = isExpression ? jsx.expressionEnd(start) : (jsx.tagAt(start)?.end ?? -1)
    if (end <= start + 1) return false
    this.extendLineTo(end)
    if (trimmedEnd(text, end, this.lineEnd) > end) this.addText()
    else this.add('paragraph', start, end, 0)
    return true
  }

  private startModuleCode(): boolean {
    const [text, start] = [this.text, this.first]
    if (this.firstColumn > 0 || this.open?.type === 'paragraph' || endOfMatch(MODULE_CODE, text, start) < 0)
      return false
    this.close()
    for (let at = start; at >= 0; ) {
      this.extendLineTo(endOfMatch(EMPTY_LINE, text, at) - 1)
      // An empty line between braces does not end the code.
      const brace = text.slice(at, this.lineEnd).indexOf('{')
      at = brace < 0 ? -1 : (this.jsx as JsxReader).expressionEnd(at + brace)
    }
    return true
  }
}

/** The leaves of a text whose lines end in LF or CRLF, from an offset on. */
export function scanBlocks(text: string, from: number, dialect: Dialect): Blocks {
  const scanner = new BlockScanner(text, dialect)
  scanner.run(from)
  return scanner
}
