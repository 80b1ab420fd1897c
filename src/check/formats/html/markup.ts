import { scanMarkup } from '../../../documents/formats/html/references.js'
import { withoutIgnored } from '../ignore-comments.js'
import type { Findings, PageComment } from '../page.js'
import { LineCursor } from './line-cursor.js'

const toText = (byteText: string): string => Buffer.from(byteText, 'latin1').toString()

/**
 * The links and ids of HTML, XHTML or SVG. It is scanned with one character for each byte, and only the values that
 * are kept are decoded: decoding whole pages would add a fifth to the time of a check.
 */
export function readMarkup(utf8: Buffer, syntax: 'html' | 'xml'): Findings {
  const findings: Findings = { links: [], ids: [] }
  const comments: PageComment[] = []
  const byteText = utf8.toString('latin1')
  const cursor = new LineCursor(utf8, byteText)
  scanMarkup(
    byteText,
    syntax,
    {
      link(kind, href, start) {
        const column = cursor.columnAt(start)
        findings.links.push({ kind: kind === 'css' ? kind : 'link', href, line: cursor.line, column })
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
  findings.links = withoutIgnored(findings.links, comments, byteText)
  return findings
}
