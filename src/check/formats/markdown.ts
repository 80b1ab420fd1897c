import { outlineOf } from '../../documents/formats/markdown/outline.js'
import { indexLines } from '../../documents/source/lines.js'
import { FLAVORS } from '../publishers/registry.js'
import { extensionOf } from '../workspace/paths.js'
import { withoutIgnored } from './ignore-comments.js'
import type { Findings, Job } from './page.js'

const FENCED_CODE =
  /^[ \t>]*(?:[-*+] +|\d+\. +)?(`{3,}(?=[^`\r\n]*$)|~{3,}).*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?!.))/gms

/** As long as the text and with its lines, so that every place stays. */
const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length))

/** The line that opens a fence stays, since it may give the block an id. */
const withoutFences = (text: string): string =>
  text.replace(FENCED_CODE, (code) => code.replace(/\n.*/s, blank))

export function readMarkdown(source: string, { path, flavor: name, config }: Job): Findings {
  const flavor = FLAVORS[name]
  const isMdx = flavor.isMdx || extensionOf(path) === '.mdx'
  const text = source.replaceAll('\0', '\ufffd')
  const prepared = flavor.prepare?.(text) ?? text
  const outline = outlineOf(prepared, { isMdx })
  const needsProse = flavor.otherIds || flavor.includes
  const prose = needsProse ? withoutFences(text) : ''

  // A reference is checked once, where it is defined and can be mended.
  const links: Findings['links'] = outline.links
  if (flavor.shortcode) {
    const lines = indexLines(text)
    for (const { 0: href, index } of text.matchAll(flavor.shortcode.pattern))
      links.push({ href, ...lines.positionAt(index) })
  }

  const ids = flavor.headingIds(outline.headings, config).concat(
    outline.ids.map(({ id }) => id),
    flavor.otherIds?.(prose, config) ?? [],
  )

  return {
    links: withoutIgnored(links, outline.comments, text),
    ids,
    hasIncludes: flavor.includes?.test(prose),
  }
}
