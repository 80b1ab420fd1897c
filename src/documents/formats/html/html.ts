import { defined } from '../../../fragments/convention.js'
import { formatSearch } from '../../../fragments/conventions/search.js'
import { formatTextFragment } from '../../../fragments/conventions/text.js'
import type { Fragment } from '../../../fragments/identify.js'
import type { Reading } from '../../../fragments/registry.js'
import { findQuote } from '../../../locate/find-quote.js'
import { type FlatText, flatten, pointAt, readable } from '../../../locate/flatten.js'
import { fold } from '../../../locate/fold.js'
import { findInPage } from '../../../locate/in-page.js'
import { makeDirective } from '../../../locate/make-directive.js'
import { acrossBlocks } from '../../../locate/passages.js'
import { textOf } from '../../../locate/tree.js'
import { selectionMeter } from '../../limits.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'
import { layoutOf } from '../html/layout.js'
import { HtmlNode } from './tree.js'

/** Exact, unless an entity or a CRLF makes the node's source longer than its text. Then it is the node's edge. */
function sourceOffset(flat: FlatText<HtmlNode>, offset: number, side: 'start' | 'end'): number | undefined {
  const [{ span, nodeValue }, inNode] = pointAt(flat, offset, side)
  return span && span.end - span.start === nodeValue?.length ? span.start + inNode : span?.[side]
}

export async function select(
  document: Content,
  readings: Reading[],
  fragment: Fragment,
): Promise<Target[] | string | undefined> {
  const root = HtmlNode.parse(document)
  const evaluate = readings.some(({ kind }) => kind === 'xpath')
    ? (await import('../xml/xpath.js')).xpathOn(root, true)
    : undefined
  const found = findInPage<HtmlNode>(
    { root, layoutOf, firstByXPath: (expression) => evaluate?.(expression)[0] },
    fragment,
    readings,
  )
  if (!found) return 'No passage, element or slide in the page answers to this fragment'

  const { kind } = found
  const lineAt = document.lines().lineAt
  const placed = (start?: number, end?: number) =>
    defined({ start, end, line: start === undefined ? start : lineAt(start) })
  if ('node' in found) {
    const { node, slide } = found
    return [
      defined({
        kind,
        text: readable(flatten(node, { layoutOf }).text) || textOf(node),
        markup: node.markup,
        slide,
        ...placed(node.span?.start, node.span?.end),
      }),
    ]
  }
  const metered = selectionMeter(document.options)
  return found.passages.map(({ start, end, ...checksum }) => ({
    kind,
    text: metered(readable(found.flat.text.slice(start, end))),
    ...placed(sourceOffset(found.flat, start, 'start'), sourceOffset(found.flat, end, 'end')),
    ...checksum,
  }))
}

/** A text fragment; or where not even its context sets the passage apart, its number among the occurrences. */
export function cite(document: Content, quote: string): Citation[] {
  const { text } = flatten(HtmlNode.parse(document), { layoutOf })
  return findQuote(fold(acrossBlocks(text)), quote).map((match, index) => ({
    distance: match.distance,
    fragment() {
      const directive = makeDirective(fold(text), match)
      if (directive) return formatTextFragment({ kind: 'text', directives: [directive] })
      return formatSearch({ kind: 'search', terms: quote.trim(), occurrence: index + 1 })
    },
  }))
}

export const read = (content: Content): Reader => ({
  async follow(readings, fragment) {
    const targets = await select(content, readings, fragment)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
