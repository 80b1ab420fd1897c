// HTML Standard, "Tokenization", for start tags with attributes and for comments. It builds no tree, and is some
// thirty times as fast as parse5, which the tests hold it to.
import type { Span } from '../../../locate/fold.js'

/** HTML in Markdown comes in `pieces` that open and close each other. Of a piece with a `heading`, each tag is told. */
export type MarkupSyntax = 'html' | 'xml' | 'pieces' | 'heading'

export interface Comment extends Span {
  text: string
}

export interface Attribute {
  name: string
  /** As it is written, without quotes. */
  value: string
  start: number
}

export interface TagVisitor {
  /** Names are in lower case. Tags with only dull attributes, and those inside a `<template>`, may be left out. */
  tag(name: string, attributes: Attribute[], start: number, end: number): void
  endTag?(name: string, start: number, end: number): void
  /** In place of `tag`, for a tag whose address or id is all that matters and needs no decoding. */
  plain?(attribute: 'address' | 'id', value: string, start: number): void
  comment(comment: Comment): void
  /** The content of a `<style>`. */
  style(start: number, end: number): void
}

const RAW_TEXT = ['script', 'style', 'textarea', 'title', 'xmp', 'iframe', 'noembed', 'noframes', 'plaintext']
const CONTEXTS = ['template', 'svg', 'math']

/** The attributes that may hold an address or an id. Any other holds one only in a `url(`. */
const TELLING = 'id|name|href|src|srcset|imagesrcset|poster|data|cite|content'
const OTHER_ATTRIBUTE = `(?!(?:${TELLING})[^a-z-]|(?:class|title)=")[a-z-]+(?:="[^"<(]*"|='[^'<(]*')?`
const DULL_ATTRIBUTES = `(?: (?:(?:class|title)="[^"<]*"|${OTHER_ATTRIBUTE})){0,8}`
const ORDINARY = `(?!(?:${[...RAW_TEXT, ...CONTEXTS].join('|')})[ />])[a-z][a-z0-9]*`
/** Most tags are like `</p>` or `<span class="x">`. With no `<` inside, a search can go on from within one. */
const DULL_TAG = `(?:/?${ORDINARY}${DULL_ATTRIBUTES}|meta name="[^"<]*" content="[^"<]*") ?/?>`
/** Most others have one attribute that matters, with nothing to decode. The match ends where its value starts. */
const UP_TO_PLAIN_VALUE = `(?:(?:a|link)${DULL_ATTRIBUTES} href|${ORDINARY}${DULL_ATTRIBUTES} id|img${DULL_ATTRIBUTES} src)="`
const PLAIN_TAG = `${UP_TO_PLAIN_VALUE}(?=[!#-%'-;=-~]+"${DULL_ATTRIBUTES}[ \\n]*/?>)`
/** Highlighted code is made of these, so they are tried first. */
const SPAN = '/span>|span class="[^"<]*">'
/** The next `<` that matters. The search passes over the others without a return to JavaScript. */
const NOTABLE = new RegExp(`<(?!${SPAN})(?:${PLAIN_TAG}|(?!${DULL_TAG})[a-zA-Z!?/])`, 'g')
const ANY_TAG = /<[a-zA-Z!?/]/g
/** A piece is short, and a small pattern is ready sooner. */
const NOTABLE_IN_PIECE = new RegExp(`<(?!/?${ORDINARY}>)[a-zA-Z!?/]`, 'g')
const NEXT_TAG = { html: NOTABLE, xml: NOTABLE, pieces: NOTABLE_IN_PIECE, heading: ANY_TAG }
const COMMENT = /<!--(?:-?>|(.*?)(?:--!?>|$))/sy
const SCRIPT_MARK = /<!(?=--)|-->|<\/?script(?=[\t\n\f\r />])/gi
const END_TAGS = new Map(RAW_TEXT.map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi')]))

const QUOTE = 0x22
const SLASH = 0x2f
const EQUALS = 0x3d
const CLOSE = 0x3e
const isSpace = (code: number): boolean =>
  code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c)
const isCapital = (code: number): boolean => code >= 0x41 && code <= 0x5a

class Scanner {
  private at = 0
  private templates = 0
  /** How deep in `<svg>` and `<math>`, where the rules are nearly those of XML. */
  private foreign = 0

  constructor(
    readonly text: string,
    readonly isXml: boolean,
    readonly isPiece: boolean,
    readonly visitor: TagVisitor,
  ) {}

  run(next: RegExp): void {
    const { text } = this
    for (next.lastIndex = 0; next.test(text); next.lastIndex = this.at) {
      this.at = next.lastIndex - 1
      const mark = text.charCodeAt(this.at)
      if (mark === QUOTE) this.plainTag()
      else if (mark >= 0x41) this.startTag()
      else if (mark === SLASH && /[a-z]/i.test(text[this.at + 1] ?? '')) this.endTag()
      else this.declaration()
    }
  }

  private plainTag(): void {
    const { text } = this
    const start = this.at + 1
    this.at = text.indexOf('"', start)
    const attribute = text[start - 'd="'.length] === 'd' ? 'id' : 'address'
    if (this.templates === 0) this.visitor.plain?.(attribute, text.slice(start, this.at), start)
  }

  private startTag(): void {
    const start = this.at - 1
    const name = this.name(CLOSE)
    const attributes = this.attributes()
    if (this.at > this.text.length) return
    if (this.isPiece || (attributes.length > 0 && this.templates === 0))
      this.visitor.tag(name, attributes, start, this.at)
    if (name === 'a') return

    const isEmpty = this.text.charCodeAt(this.at - 2) === SLASH
    if (name === 'svg' || name === 'math') this.foreign += isEmpty ? 0 : 1
    else if (isEmpty && (this.isXml || this.foreign > 0)) return
    else if (name === 'template') this.templates += this.isPiece ? 0 : 1
    else if (name === 'style') this.style()
    else if (name === 'script' && !this.isXml) this.skipScript()
    else if (!this.isXml) this.skipRawText(name)
  }

  private endTag(): void {
    const start = this.at++ - 1
    const name = this.name(CLOSE)
    this.attributes()
    this.visitor.endTag?.(name, start, Math.min(this.at, this.text.length))
    if (name === 'template' && this.templates > 0) this.templates--
    else if ((name === 'svg' || name === 'math') && this.foreign > 0) this.foreign--
  }

  /** A comment or CDATA; or a doctype or the like, which ends at the first `>`. */
  private declaration(): void {
    const { text } = this
    const start = this.at - 1
    const isCdata = text.startsWith('<![CDATA[', start) && (this.isXml || this.foreign > 0)
    COMMENT.lastIndex = start
    const comment = COMMENT.exec(text)
    if (!comment) this.skipPast(isCdata ? ']]>' : '>')
    else {
      this.at = COMMENT.lastIndex
      this.visitor.comment({ text: comment[1] ?? '', start, end: this.at })
    }
  }

  /** The name of a tag or an attribute. Its first character may be any, even `=`. */
  private name(alsoEndsAt: number): string {
    const { text } = this
    const start = this.at
    let hasCapital = isCapital(text.charCodeAt(start))
    let at = start + 1
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code >= 0x61) continue
      if (code === alsoEndsAt || code === CLOSE || code === SLASH || isSpace(code)) break
      hasCapital ||= isCapital(code)
    }
    this.at = at
    return hasCapital ? text.slice(start, at).toLowerCase() : text.slice(start, at)
  }

  /** Reads past the tag's `>`, or past the end of the text if it has none. */
  private attributes(): Attribute[] {
    const attributes: Attribute[] = []
    for (let code = this.skipSpace(); code !== CLOSE && this.at < this.text.length; code = this.skipSpace()) {
      if (code === SLASH) this.at++
      else attributes.push(this.attribute())
    }
    this.at++
    return attributes
  }

  private attribute(): Attribute {
    const { text } = this
    const name = this.name(EQUALS)
    if (this.skipSpace() !== EQUALS) return { name, value: '', start: this.at }
    this.at++
    const first = this.skipSpace()
    if (first === QUOTE || first === 0x27) {
      const start = ++this.at
      this.skipPast(first === QUOTE ? '"' : "'")
      return { name, value: text.slice(start, this.at - 1), start }
    }
    const start = this.at
    while (this.at < text.length && text.charCodeAt(this.at) !== CLOSE && !isSpace(text.charCodeAt(this.at)))
      this.at++
    return { name, value: text.slice(start, this.at), start }
  }

  /** Gives the character that it stops at. */
  private skipSpace(): number {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at)
      if (!isSpace(code)) return code
    }
    return 0
  }

  private skipPast(mark: string): void {
    const at = this.text.indexOf(mark, this.at)
    this.at = at < 0 ? this.text.length : at + mark.length
  }

  private style(): void {
    const start = this.at
    this.skipRawText('style')
    if (this.templates === 0) this.visitor.style(start, this.at)
  }

  private skipRawText(name: string): void {
    const endTag = END_TAGS.get(name)
    if (!endTag) return
    endTag.lastIndex = this.at
    this.at = (name !== 'plaintext' && endTag.exec(this.text)?.index) || this.text.length
  }

  /** After `<!--`, a script may hold `<script></script>` without ending. */
  private skipScript(): void {
    let state: 'plain' | 'escaped' | 'nested' = 'plain'
    SCRIPT_MARK.lastIndex = this.at
    for (let match = SCRIPT_MARK.exec(this.text); match; match = SCRIPT_MARK.exec(this.text)) {
      const [mark] = match
      if (mark === '-->') state = 'plain'
      else if (mark === '<!') state = state === 'plain' ? 'escaped' : state
      else if (mark[1] !== '/') state = state === 'escaped' ? 'nested' : state
      else if (state === 'nested') state = 'escaped'
      else {
        this.at = match.index
        return
      }
    }
    this.at = this.text.length
  }
}

export const scanTags = (text: string, syntax: MarkupSyntax, visitor: TagVisitor): void =>
  new Scanner(text, syntax === 'xml', syntax === 'pieces' || syntax === 'heading', visitor).run(
    NEXT_TAG[syntax],
  )
