import { matchesIn, type Scanned } from '../scanned.js'
import type { Addition } from '../site/site.js'
import { additionsOfText } from '../site/templates.js'

const LOOP_TAG = /\{%-?\s*(end)?(?:for|capture)\b/g
/** A heading in HTML, or a value that is likely to hold headings. */
const WRITES_SECTIONS = /<h[1-6]|\.(?:content|excerpt|output)\b|markdownify/
const REASON = 'A template writes a part of the page'

/** The text of each outermost loop or capture. */
function loopsIn(page: Scanned): string[] {
  const loops: string[] = []
  let [depth, start] = [0, 0]
  for (const { 1: isEnd, index } of matchesIn(page, LOOP_TAG)) {
    if (!isEnd && depth++ === 0) start = index
    if (isEnd && depth > 0 && --depth === 0) loops.push(page.text.slice(start, index))
  }
  return loops
}

/** What Liquid's loops may add to a page. One that only fills a table or a list adds no id. */
export const additionsOfLoops = (page: Scanned): Addition[] =>
  loopsIn(page).flatMap((loop) =>
    WRITES_SECTIONS.test(loop) ? { reason: REASON } : additionsOfText(loop, REASON),
  )
