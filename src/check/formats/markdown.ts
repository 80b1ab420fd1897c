import { outlineOf } from '../../documents/formats/markdown/outline.js'
import { indexLines } from '../../documents/source/lines.js'
import { FLAVORS } from '../publishers/registry.js'
import { extensionOf } from '../workspace/paths.js'
import { commentsMatching, IGNORE_MARK, withoutIgnored } from './ignore-comments.js'
import type { Findings, Job } from './page.js'

const MDX = { indentedCode: false, htmlBlocks: false }
const FENCED_CODE =
  /^[ \t>]*(?:[-*+] +|\d+\. +)?(`{3,}(?=[^`\r\n]*$)|~{3,}).*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?!.))/gms
const CODE_SPAN = /(?<!`)(`{1,2})[^`\n][^\n]{0,999}?\1/g
const INDENTED_HEADING = /^([ \t]+)(#{1,6})(?= )/gm
/** Its groups are the ends of the two kinds, and are empty for a comment that is never closed. */
const LEADING_COMMENT = /^[ \t]*(?:<!--.*?(-->|(?!.))|\{\/\*.*?(\*\/\}|(?!.)))/gms
const IGNORE_COMMENT = /(?:<!--|\{\/\*)\s*(hpurl-ignore.{0,500}?)(?:-->|\*\/\})/gs

/** As long as the text and with its lines, so that every place stays. */
const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length))

/** In MDX, code and headings may be indented at will, and a comment may span paragraphs. */
const fromMdx = (text: string): string =>
  text
    .replace(FENCED_CODE, blank)
    .replace(LEADING_COMMENT, (comment, htmlEnd, jsxEnd) => (htmlEnd || jsxEnd ? blank(comment) : comment))
    .replace(INDENTED_HEADING, '$2$1')

/** The line that opens a fence stays, since it may give the block an id. */
const withoutFences = (text: string): string =>
  text.replace(FENCED_CODE, (code) => code.replace(/\n.*/s, blank))

export function readMarkdown(source: string, { path, flavor: name, config }: Job): Findings {
  const flavor = FLAVORS[name]
  const isMdx = flavor.isMdx || extensionOf(path) === '.mdx'
  const text = source.replaceAll('\0', '\ufffd')
  const prepared = flavor.prepare?.(text) ?? text
  const outline = isMdx ? outlineOf(fromMdx(prepared), MDX) : outlineOf(prepared)
  const needsProse = flavor.otherIds || flavor.includes || text.includes(IGNORE_MARK)
  const prose = needsProse ? withoutFences(text) : ''

  // A reference is checked once, where it is defined and can be mended.
  const links: Findings['links'] = outline.links.filter(({ kind }) => kind !== 'reference')
  if (flavor.shortcode) {
    const lines = indexLines(text)
    for (const { 0: href, index } of text.matchAll(flavor.shortcode.pattern))
      links.push({ href, ...lines.positionAt(index) })
  }

  const ids = flavor.headingIds(outline.headings, config).concat(
    outline.ids.map(({ id }) => id),
    flavor.otherIds?.(prose, config) ?? [],
  )

  const comments = prose.includes(IGNORE_MARK)
    ? commentsMatching(IGNORE_COMMENT, prose.replace(CODE_SPAN, blank))
    : []
  return { links: withoutIgnored(links, comments, text), ids, hasIncludes: flavor.includes?.test(prose) }
}
