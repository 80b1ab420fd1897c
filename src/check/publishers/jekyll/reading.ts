import { blank } from '../../formats/outlines.js'
import { attributeIds, counting, idsByRules, withDashes } from '../headings.js'
import type { MarkdownReading } from '../reading.js'
import { matchesIn } from '../scanned.js'

const NOT_MARKDOWN = /\{%-?\s*(highlight|comment)\b.*?(?:\{%-?\s*end\1\s*-?%\}|$)/gs
const RAW = /\{%-?\s*raw\s*-?%\}.*?(?:\{%-?\s*endraw\s*-?%\}|$)/gs
const LINK_TAG = /\{%-?\s*(?:link|post_url)\s[^%\n]+%\}(?:#[^\s)"'>]*)?/g
/** kramdown ends a block of HTML at its closing tag, and not at the next empty line. */
const ENDS_HTML = /^<\/\w+>(?=[ \t\r]*\n(?:```|~~~|#))/gm
const EXPLICIT_ID = /(?<=\s)\{#[A-Za-z][\w:-]*\}$/

const slug = (text: string, source: string): string =>
  withDashes(text, source)
    .toLowerCase()
    .replace(/[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} \t-]/gu, '')
    .replace(/[ \t]/g, '-')

const withoutCode = (text: string): string => (text.includes('{%') ? text.replace(NOT_MARKDOWN, blank) : text)

export interface JekyllOptions {
  /** What kramdown puts before each id that it makes. */
  idPrefix?: string | undefined
}

export const reading = ({ idPrefix = '' }: JekyllOptions): MarkdownReading => ({
  dialect: { markdownInHtml: true, templates: true },
  prepare: (text) => withoutCode(text).replace(ENDS_HTML, blank),
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: EXPLICIT_ID,
      slug: (text, source) => idPrefix + slug(text, source),
      numbering: counting,
    }),
  otherIds: attributeIds,
  links(page) {
    const tags = matchesIn(page, LINK_TAG)
    const live = tags.length > 0 ? withoutCode(page.text.replace(RAW, blank)) : ''
    return tags.flatMap(({ 0: href, index }) => (live[index] === '{' ? { href, start: index } : []))
  },
})
