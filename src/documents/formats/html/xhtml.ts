import type { Fragment } from '../../../fragments/identify.js'
import type { Reading } from '../../../fragments/registry.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'
import * as xml from '../xml/xml.js'
import * as html from './html.js'

/** An HTML parser would leave `<title/>` or `<script/>` open to the end of the file, and CDATA as a comment. */
function asHtml(document: Content): Content {
  const text = document
    .text()
    .replace(
      /<(?!(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)\b)([\w:-]+)(\s[^<>]*)?\/>/g,
      '<$1$2></$1>',
    )
    .replace(/<!\[CDATA\[(.*?)(?:\]\]>|$)/gs, (_, data: string) =>
      data.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
    )
  return { ...document, text: () => text }
}

export async function select(
  document: Content,
  readings: Reading[],
  fragment: Fragment,
): Promise<Target[] | string | undefined> {
  if (readings[0]?.kind === 'xpointer') return xml.select(document, readings, fragment)
  const outcome = await html.select(asHtml(document), readings, fragment)
  // Offsets are those of the rewritten text; its lines are the file's.
  return Array.isArray(outcome) ? outcome.map(({ start: _start, end: _end, ...target }) => target) : outcome
}

export const cite = (document: Content, quote: string): Citation[] => html.cite(asHtml(document), quote)

export const read = (content: Content): Reader => ({
  async follow(readings, fragment) {
    const targets = await select(content, readings, fragment)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
