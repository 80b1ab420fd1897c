import { scanCss, unescapeCss } from '../../documents/formats/css/urls.js'
import { indexLines } from '../../documents/source/lines.js'
import { commentsMatching, IGNORE_MARK, withoutIgnored } from './ignore-comments.js'
import type { Findings, FoundLink } from './page.js'

const IGNORE_COMMENT = /\/\*\s*(hpurl-ignore.{0,500}?)\*\//gs

/** What a style sheet loads. A lone `#id` is left out, since it is sought in the page that uses the sheet. */
function linksOfCss(css: string): FoundLink[] {
  const links: FoundLink[] = []
  const lines = indexLines(css)
  scanCss(css, (start, end) => {
    const href = unescapeCss(css.slice(start, end)).replaceAll('\0', '\ufffd').trim()
    if (href && href[0] !== '#') links.push({ kind: 'css', href, ...lines.positionAt(start) })
  })
  return links
}

export function readCss(css: string): Findings {
  const comments = css.includes(IGNORE_MARK) ? commentsMatching(IGNORE_COMMENT, css) : []
  return { links: withoutIgnored(linksOfCss(css), comments, css), ids: [] }
}
