import { decodeHTMLAttribute } from 'entities/decode'
import { trimmed } from '../../../core/link.js'
import { withoutIgnored } from '../ignore-comments.js'
import type { Comment, Findings } from '../page.js'
import { LineCursor } from './line-cursor.js'
import { type Attribute, scanTags } from './scanner.js'

const SVG_LINK = ['href', 'xlink:href']

/** The attributes that hold addresses, by element. A form's `action` names a program, and no file. */
export const LINK_ATTRIBUTES = new Map<string, string[]>(
  Object.entries({
    a: SVG_LINK,
    area: ['href'],
    link: ['href', 'imagesrcset'],
    img: ['src', 'srcset'],
    source: ['src', 'srcset'],
    video: ['src', 'poster'],
    script: ['src', ...SVG_LINK],
    object: ['data'],
    ...sharing(['src'], 'audio track iframe frame embed input'),
    ...sharing(['cite'], 'blockquote q ins del'),
    ...sharing(SVG_LINK, 'use image feimage mpath textpath pattern lineargradient radialgradient'),
  }),
)

function sharing(attributes: string[], elements: string): Record<string, string[]> {
  return Object.fromEntries(elements.split(' ').map((element) => [element, attributes]))
}

/** An address, which may hold commas but not end with one, and its descriptors. */
const SRCSET_CANDIDATE = /([^\t-\r ,](?:[^\t-\r ]*[^\t-\r ,])?)[^,]*/g
/** HTML Standard, "shared declarative refresh steps". */
const REFRESH = /^(\s*[\d.]+(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(["']?))(.+)/is
const NEEDS_CARE = /[&\0- \x80-\xff]/

const toText = (byteText: string): string => Buffer.from(byteText, 'latin1').toString()
const decoded = (value: string): string => decodeHTMLAttribute(toText(value).replaceAll('\0', '\ufffd'))

/** Of attributes with one name, the first counts. */
function named(attributes: Attribute[], name: string): Attribute | undefined {
  for (const attribute of attributes) if (attribute.name === name) return attribute
  return undefined
}

/**
 * The links and ids of HTML, XHTML or SVG. It is scanned with one character for each byte, and only the values that
 * are kept are decoded: decoding whole pages would add a fifth to the time of a check.
 */
export function readMarkup(utf8: Buffer, syntax: 'html' | 'xml'): Findings {
  const findings: Findings = { links: [], ids: [] }
  const comments: Comment[] = []
  const byteText = utf8.toString('latin1')
  const cursor = new LineCursor(utf8, byteText)

  function addId(attribute: Attribute | undefined): void {
    if (attribute?.value)
      findings.ids.push(NEEDS_CARE.test(attribute.value) ? decoded(attribute.value) : attribute.value)
  }

  function place(href: string, start: number): void {
    const column = cursor.columnAt(start)
    findings.links.push({ href, line: cursor.line, column })
  }

  function addLink(value: string, start: number): void {
    if (!NEEDS_CARE.test(value)) place(value, start)
    else
      place(trimmed(decoded(value)).replace(/^[\0- ]+/, ''), start + value.length - value.trimStart().length)
  }

  function addLinks({ name, value, start }: Attribute): void {
    if (name !== 'srcset' && name !== 'imagesrcset') addLink(value, start)
    else for (const { 1: href = '', index } of value.matchAll(SRCSET_CANDIDATE)) addLink(href, start + index)
  }

  function addRefresh(attributes: Attribute[]): void {
    const content = named(attributes, 'content')
    if (!content || named(attributes, 'http-equiv')?.value.toLowerCase() !== 'refresh') return
    const [, lead = '', quote, rest] = REFRESH.exec(decoded(content.value)) ?? []
    if (rest === undefined) return
    const href = (quote ? (rest.split(quote)[0] as string) : rest).trim()
    const start = content.start + Math.max(toText(content.value).indexOf(href, lead.length), 0)
    place(href, start)
    findings.redirect ??= href
  }

  scanTags(byteText, syntax, {
    plainLink: place,
    comment: (comment) => comments.push(comment),
    tag(name, attributes) {
      addId(named(attributes, 'id'))
      if (name === 'a') addId(named(attributes, 'name'))
      else if (name === 'meta') addRefresh(attributes)
      else if (name === 'base') {
        const href = named(attributes, 'href')
        if (href) findings.base ??= decoded(href.value).trim()
      }
      const linking = LINK_ATTRIBUTES.get(name)
      if (!linking) return
      const unseen = linking.slice()
      for (const attribute of attributes) {
        const at = unseen.indexOf(attribute.name)
        if (at < 0) continue
        unseen[at] = ''
        addLinks(attribute)
      }
    },
  })
  findings.links = withoutIgnored(findings.links, comments, byteText)
  return findings
}
