import { defined } from '../../../fragments/convention.js'
import { formatId } from '../../../fragments/conventions/id.js'
import type { Reading } from '../../../fragments/registry.js'
import { type FlatText, flatten, pointAt, readable } from '../../../locate/flatten.js'
import { findInIndex, indexPage, type PageTarget } from '../../../locate/in-page.js'
import { layoutOf } from '../../../locate/markup-layout.js'
import { isPassageReading } from '../../../locate/passages.js'
import { textOf } from '../../../locate/tree.js'
import { isForScripts } from '../../beyond-ids.js'
import { selectionMeter } from '../../limits.js'
import { once } from '../../once.js'
import { viewsOfTree } from '../../quotes/views.js'
import { type Content, fallback, found, missing, type Reader, unchecked } from '../../reader.js'
import type { Anchor, Outcome, Target } from '../../types.js'
import type { Evaluate } from '../xml/xpath.js'
import { fragmentThatLands } from './landing.js'
import { linksIn } from './links.js'
import { parseHtml } from './parse.js'
import { rowsOf } from './rows.js'
import { HtmlNode } from './tree.js'

/** Exact, unless an entity or a CRLF makes the node's source longer than its text. Then it is the node's edge. */
function sourceOffset(flat: FlatText<HtmlNode>, offset: number, side: 'start' | 'end'): number | undefined {
  const [{ span, nodeValue }, inNode] = pointAt(flat, offset, side)
  return span && span.end - span.start === nodeValue?.length ? span.start + inNode : span?.[side]
}

function targetsOf(place: PageTarget<HtmlNode>, content: Content): Target[] {
  const { kind } = place
  const lineAt = (offset?: number): number | undefined =>
    offset === undefined ? undefined : content.lines().lineAt(offset)
  if ('node' in place) {
    const { node, slide } = place
    const text = readable(flatten(node, { layoutOf }).text) || textOf(node)
    const { start, end } = node.span ?? {}
    return [defined({ kind, text, markup: node.markup, slide, start, end, line: lineAt(start) })]
  }
  const { flat, passages } = place
  const metered = selectionMeter(content.options)
  return passages.map((passage) => {
    const text = metered(readable(flat.text.slice(passage.start, passage.end)))
    const [start, end] = [sourceOffset(flat, passage.start, 'start'), sourceOffset(flat, passage.end, 'end')]
    return defined({ kind, text, start, end, line: lineAt(start), checksumAgrees: passage.checksumAgrees })
  })
}

function outcomeWithout(readings: Reading[]): Outcome {
  if (readings.some(isPassageReading)) return missing('The passage is not in the page')
  if (readings.some(({ kind }) => kind === 'xpath')) return missing('The XPath is invalid or selects no node')
  if (readings.some(isForScripts))
    return unchecked([], "No element has this id; only the page's script can tell what the fragment means")
  return missing('No passage, element or slide in the page answers to this fragment')
}

export function readPage(content: Content, isXhtml: boolean): Reader {
  let evaluate: Evaluate<HtmlNode> | undefined
  const root = once(() => HtmlNode.treeOf(parseHtml(content.text(), content.options, isXhtml)))
  const index = once(() =>
    indexPage<HtmlNode>({ root: root(), layoutOf, firstByXPath: (expression) => evaluate?.(expression)[0] }),
  )
  const elementById = (id: string): HtmlNode | undefined => index().landmarks().named.get(id)

  return {
    async follow(readings, fragment) {
      if (readings.some(({ kind }) => kind === 'xpath'))
        evaluate = (await import('../xml/xpath.js')).xpathOn({ document: root(), elementById, isHtml: true })
      const place = findInIndex(index(), fragment, readings)
      if (!place) return outcomeWithout(readings)
      const targets = targetsOf(place, content)
      return 'node' in place && place.isSubstitute
        ? fallback(targets, 'No slide answers to this fragment, so the first is shown')
        : found(targets)
    },
    cite(quote) {
      const { search } = index().text()
      return search
        .quotes(quote)
        .map((match) => ({ distance: match.distance, fragment: () => search.fragment(match, quote) }))
    },
    quotable(isExcluded) {
      const { flat, search } = index().text()
      const rows = once(() => rowsOf(flat))
      return {
        ...viewsOfTree(flat, isExcluded),
        locate(passage) {
          const fragment = fragmentThatLands(flat.text, search, passage, rows())
          const [start, end] = [
            sourceOffset(flat, passage.start, 'start'),
            sourceOffset(flat, passage.end, 'end'),
          ]
          const line = start === undefined ? undefined : content.lines().lineAt(start)
          return { fragment, browserFollows: fragment.startsWith(':~:'), start, end, line }
        },
      }
    },
    anchors: (): Anchor[] =>
      [...index().landmarks().named]
        .map(([id, element]) => ({ id, start: element.span?.start ?? 0 }))
        .sort((a, b) => a.start - b.start)
        .map(({ id, start }) => ({
          fragment: formatId({ kind: 'id', id }),
          line: content.lines().lineAt(start),
        })),
    links: () => linksIn(content, isXhtml ? 'xml' : 'html'),
  }
}

export const read = (content: Content): Reader => readPage(content, false)
