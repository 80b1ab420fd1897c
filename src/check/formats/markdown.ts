import { indexLines } from '../../documents/source/lines.js'
import { idsIn, type MarkdownReading, scan } from '../publishers/reading.js'
import type { Scanned } from '../publishers/scanned.js'
import { withoutIgnored } from './ignore-comments.js'
import { labelsOf, linksOf } from './outlines.js'
import type { Findings, FoundLink } from './page.js'

/** A generator's own link may stand in the destination of a Markdown link, and then takes that link's place. */
function linksIn(page: Scanned, reading: MarkdownReading): FoundLink[] {
  const own = reading.links?.(page) ?? []
  if (own.length === 0) return linksOf(page.outline)
  const lines = indexLines(page.text)
  const starts = new Set(own.map(({ start }) => start))
  const holdsOwn = ({ start, end }: { start: number; end: number }): boolean => {
    for (let at = start; at < end; at++) if (starts.has(at)) return true
    return false
  }
  return [
    ...linksOf({ ...page.outline, links: page.outline.links.filter((link) => !holdsOwn(link)) }),
    ...own.map(({ href, start }): FoundLink => ({ kind: 'template', href, ...lines.positionAt(start) })),
  ]
}

/** The text must hold no NUL. */
export function readMarkdown(text: string, path: string, reading: MarkdownReading): Findings {
  const page = scan(text, path, reading)
  return {
    links: withoutIgnored(linksIn(page, reading), page.outline.comments, text),
    ids: idsIn(page, reading),
    labels: labelsOf(page.outline),
  }
}
