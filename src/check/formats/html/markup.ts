import { scanMarkup } from '../../../documents/formats/html/references.js'
import { hasIgnoreMark, withoutIgnored } from '../ignore-comments.js'
import type { Findings, FoundLink, PageComment } from '../page.js'
import { LineCursor } from './line-cursor.js'

const toText = (byteText: string): string => Buffer.from(byteText, 'latin1').toString()

const isLinkTo = (href: string, id: string | undefined): boolean =>
  id !== undefined && href.length === id.length + 1 && href[0] === '#' && href.endsWith(id)

function withoutOwnLinks({ links, ids }: Findings): FoundLink[] {
  if (!links.some(({ href }) => href[0] === '#')) return links
  const own = new Set(ids)
  return links.filter(({ href }) => href[0] !== '#' || !own.has(href.slice(1)))
}

/**
 * The links and ids of HTML, XHTML or SVG. It is scanned with one character for each byte, and only the values that
 * are kept are decoded: decoding whole pages would add a fifth to the time of a check.
 */
export function readMarkup(utf8: Buffer, syntax: 'html' | 'xml', countsOwnLinks = false): Findings {
  const findings: Findings = { links: [], ids: [] }
  let besideTheirIds = 0
  const comments: PageComment[] = []
  const byteText = utf8.toString('latin1')
  const cursor = new LineCursor(utf8, byteText)
  scanMarkup(
    byteText,
    syntax,
    {
      link(kind, href, start) {
        // A heading's link to itself follows its id. Many pages have no other, and need no set of ids.
        if (countsOwnLinks && isLinkTo(href, findings.ids.at(-1))) besideTheirIds++
        else {
          const column = cursor.columnAt(start)
          findings.links.push({ kind: kind === 'css' ? kind : 'link', href, line: cursor.line, column })
        }
      },
      id: (id) => findings.ids.push(id),
      comment: (comment) => comments.push(comment),
      base(href) {
        findings.base ??= href
      },
      redirect(href) {
        findings.redirect ??= href
      },
    },
    toText,
  )
  if (!countsOwnLinks) return { ...findings, links: withoutIgnored(findings.links, comments, byteText) }
  // With a `<base>` such a link leads elsewhere, and one that a comment leaves out does not count.
  if (findings.base !== undefined || hasIgnoreMark(comments)) return readMarkup(utf8, syntax)
  const links = withoutOwnLinks(findings)
  return { ...findings, links, ownLinks: besideTheirIds + findings.links.length - links.length }
}
