// What in HTML, XHTML or SVG is a link or an id. Pages and the tags in Markdown are both read here.
import { decodeHTMLAttribute } from 'entities/decode'
import { scanCss, unescapeCss } from '../css/urls.js'
import { type Attribute, type Comment, scanTags, type TagVisitor } from './scanner.js'

export type MarkupLinkKind = 'html' | 'css' | 'component'

/** Hears of what the markup holds, in order. A link's span is its address as it is written, without quotes. */
export interface MarkupListener {
  link(kind: MarkupLinkKind, href: string, start: number, end: number): void
  /** The offset is in its tag. For a piece of HTML in Markdown, it is the tag's start. */
  id(id: string, at: number): void
  comment?(comment: Comment): void
  /** The address of a `<base>`. */
  base?(href: string): void
  /** Where a meta refresh leads. It is told of as a link too. */
  redirect?(href: string): void
}

const SVG_LINK = 'href xlink:href'

/** The attributes that hold addresses, by element. A form's `action` names a program, and no file. */
const LINK_ATTRIBUTES = new Map(
  Object.entries({
    area: 'href',
    link: 'href imagesrcset',
    'img source': 'src srcset',
    video: 'src poster',
    script: `src ${SVG_LINK}`,
    object: 'data',
    'audio track iframe frame embed input': 'src',
    'blockquote q ins del': 'cite',
    'a use image feimage mpath textpath tref pattern filter lineargradient radialgradient': SVG_LINK,
    'animate animatemotion animatetransform set': SVG_LINK,
  }).flatMap(([elements, names]) =>
    elements.split(' ').map((element) => [element, names.split(' ')] as const),
  ),
)

/** Beside `style`, SVG has these to refer to a gradient, a marker or a filter. */
const CSS_ATTRIBUTES = new Set(
  'style fill stroke filter mask clip-path cursor marker-start marker-mid marker-end'.split(' '),
)
/** An address, which may hold commas but not end with one, and its descriptors. */
const SRCSET_CANDIDATE = /([^\t-\r ,](?:[^\t-\r ]*[^\t-\r ,])?)[^,]*/g
/** HTML Standard, "shared declarative refresh steps". */
const REFRESH = /^(\s*[\d.]+(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(["']?))(.+)/is
const QUOTE_ENTITY = /([(=]?)&(?:(quot|#0?34|#x22)|apos|#0?39|#x27);/gi
const NEEDS_DECODING = /[&\0\r\x80-\xff]/
const LINKING_COMPONENT = /link|card|button|redirect|navigate/i
const LOOKS_LIKE_PATH = /^\.{0,2}\/|^#|\.(?:mdx?|html|png|jpe?g|gif|svg|webp|avif|mp4|webm)(?:#|$)/

/** A NUL is none, since a parser replaces it. */
const isBlank = (code: number): boolean => code > 0 && code <= 0x20

/** With `&quot;` as `"`, at the same length. The spaces go outside of what it quotes. */
const withPlainQuotes = (value: string): string =>
  value.replace(QUOTE_ENTITY, (whole, lead: string, double?: string) => {
    const quote = double ? '"' : "'"
    return lead ? lead + quote.padStart(whole.length - 1) : quote.padEnd(whole.length)
  })

/** Of attributes with one name, the first counts. */
function named(attributes: Attribute[], name: string): Attribute | undefined {
  for (const attribute of attributes) if (attribute.name === name) return attribute
  return undefined
}

/** Turns tags into links and ids. */
export class ReferenceReader implements TagVisitor {
  /** `toText` is for markup that is scanned with one character for each byte. */
  constructor(
    readonly markup: string,
    readonly listener: MarkupListener,
    readonly toText: (written: string) => string = (written) => written,
  ) {}

  plain(attribute: 'address' | 'id', value: string, start: number): void {
    if (attribute === 'id') this.listener.id(value, start)
    else this.listener.link('html', value, start, start + value.length)
  }

  comment(comment: Comment): void {
    this.listener.comment?.(comment)
  }

  style(start: number, end: number): void {
    const css = this.markup.slice(start, end)
    scanCss(css, (from, to) => {
      // In a style sheet, `#id` is sought in the page only if the rule applies to it.
      if (css[from] !== '#')
        this.listener.link('css', unescapeCss(this.toText(css.slice(from, to))), start + from, start + to)
    })
  }

  tag(name: string, attributes: Attribute[], start: number): void {
    const linking = LINK_ATTRIBUTES.get(name)
    const seen: string[] = []
    for (const attribute of attributes) {
      const key = attribute.name
      const isId = key === 'id' || (key === 'name' && name === 'a')
      const isCss = !isId && attribute.value.includes('(') && CSS_ATTRIBUTES.has(key)
      if (!(isId || isCss || linking?.includes(key))) continue
      if (seen.includes(key)) continue
      seen.push(key)
      if (isCss && named(attributes, key) !== attribute) continue
      if (isId) this.#id(attribute, start)
      else if (isCss) this.#declarations(attribute)
      else if (key.endsWith('srcset')) this.#candidates(attribute)
      else this.#link('html', attribute.value, attribute.start)
    }
    if (name === 'meta') this.#refresh(attributes)
    const base = name === 'base' && named(attributes, 'href')
    if (base) this.listener.base?.(this.#decoded(base.value).trim())
  }

  /** A tag of JSX or Vue. What it does with `to` or `src` is its own affair, unless the value can only be a path. */
  component(name: string, attributes: Attribute[], start: number): void {
    for (const attribute of attributes) {
      const { name: key, value } = attribute
      const isPath = (key === 'to' || key === 'src') && LOOKS_LIKE_PATH.test(value)
      if (key === 'id') this.#id(attribute, start)
      else if (key === 'href' || isPath || (key === 'to' && LINKING_COMPONENT.test(name)))
        this.#link('component', value, attribute.start)
    }
  }

  #decoded(value: string): string {
    return NEEDS_DECODING.test(value)
      ? decodeHTMLAttribute(this.toText(value).replaceAll('\0', '\ufffd').replace(/\r\n?/g, '\n'))
      : value
  }

  #id({ value }: Attribute, tagStart: number): void {
    if (value) this.listener.id(this.#decoded(value), tagStart)
  }

  /** Gives the address. Spaces and controls around it are no part of it. */
  #link(kind: MarkupLinkKind, value: string, start: number): string {
    let from = 0
    let to = value.length
    while (from < to && isBlank(value.charCodeAt(from))) from++
    while (from < to && isBlank(value.charCodeAt(to - 1))) to--
    const decoded = this.#decoded(value.slice(from, to))
    const href = kind === 'css' ? unescapeCss(decoded) : decoded
    this.listener.link(kind, href, start + from, start + to)
    return href
  }

  #candidates({ value, start }: Attribute): void {
    for (const { 1: href = '', index } of value.matchAll(SRCSET_CANDIDATE))
      this.#link('html', href, start + index)
  }

  #declarations({ value, start }: Attribute): void {
    const css = withPlainQuotes(value)
    scanCss(css, (from, to) => {
      // `#default#VML` names a behavior of Internet Explorer.
      if (!css.startsWith('#default#', from)) this.#link('css', value.slice(from, to), start + from)
    })
  }

  #refresh(attributes: Attribute[]): void {
    const content = named(attributes, 'content')
    if (!content || named(attributes, 'http-equiv')?.value.toLowerCase() !== 'refresh') return
    const [, lead = '', quote, rest] = REFRESH.exec(withPlainQuotes(content.value)) ?? []
    if (rest === undefined) return
    const { length } = quote ? (rest.split(quote)[0] as string) : rest
    const href = this.#link(
      'html',
      content.value.slice(lead.length, lead.length + length),
      content.start + lead.length,
    )
    this.listener.redirect?.(href)
  }
}

/** Tells the listener of the links and ids in a whole page or picture. */
export const scanMarkup = (
  markup: string,
  syntax: 'html' | 'xml',
  listener: MarkupListener,
  toText?: (written: string) => string,
): void => scanTags(markup, syntax, new ReferenceReader(markup, listener, toText))
