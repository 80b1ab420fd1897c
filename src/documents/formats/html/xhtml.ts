import { once } from '../../once.js'
import type { Content, Quotable, Reader } from '../../reader.js'
import { contentOf } from '../../source/content.js'
import { readPage } from './html.js'

/** An HTML parser would take a CDATA section for a comment. */
const withoutCdata = (xhtml: string): string =>
  xhtml.replace(/<!\[CDATA\[(.*?)(?:\]\]>|$)/gs, (_, data: string) =>
    data.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  )

/** It is read as a page, which forgives what XML would not. Only an XPointer needs it to be XML. */
export function read(content: Content): Reader {
  const page = once(() => readPage(contentOf(withoutCdata(content.text()), content.options), true))
  const xml = once(async () => (await import('../xml/xml.js')).read(content))
  return {
    async follow(readings, fragment) {
      if (readings[0]?.kind === 'xpointer') return (await xml()).follow(readings, fragment)
      const outcome = await page().follow(readings, fragment)
      // Offsets are those of the rewritten text; its lines are the file's.
      return outcome && { ...outcome, targets: outcome.targets.map(({ start, end, ...target }) => target) }
    },
    cite: (quote) => page().cite?.(quote) ?? [],
    async quotable(isExcluded) {
      const quotable = (await page().quotable?.(isExcluded)) as Quotable
      return {
        ...quotable,
        locate: (passage) => ({ ...quotable.locate(passage), start: undefined, end: undefined }),
      }
    },
    anchors: () => page().anchors?.() ?? [],
    links: () => page().links?.() ?? [],
  }
}
