import { COST, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'
import type { DocumentLink } from '../../types.js'
import { scanMarkup } from './references.js'

/** The links of a page or a picture. */
export function linksIn(content: Content, syntax: 'html' | 'xml'): DocumentLink[] {
  const links: DocumentLink[] = []
  const spend = nodeMeter(content.options, 'The list of links')
  scanMarkup(content.text(), syntax, {
    id() {},
    link(_, href, start) {
      spend(COST.link)
      links.push({ href, ...content.lines().positionAt(start) })
    },
  })
  return links
}
