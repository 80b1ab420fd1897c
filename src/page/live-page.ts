import { isUnsearched, type Layout } from '../locate/flatten.js'
import type { PageTree } from '../locate/in-page.js'
import { firstByXPath } from './bounded-xpath.js'

export function liveLayoutOf(node: Node): Layout | undefined {
  const element = node as Element
  if (isUnsearched(element) || element.localName === 'textarea') return undefined
  const { display, visibility, whiteSpace } = getComputedStyle(element)
  if (display === 'none') return undefined
  return {
    block: !/^(inline|contents|ruby|math)/.test(display),
    visible: visibility === 'visible',
    preformatted: /pre|break-spaces/.test(whiteSpace),
  }
}

/** The children as they are rendered, through open shadow trees and their slots. */
function childrenOf(node: Node): Node[] {
  const assigned =
    (node as HTMLSlotElement).localName === 'slot' ? (node as HTMLSlotElement).assignedNodes?.() : undefined
  return assigned?.length ? assigned : [...((node as Element).shadowRoot ?? node).childNodes]
}

export const livePage = (document: Document): PageTree<Node> => ({
  root: document.documentElement,
  layoutOf: liveLayoutOf,
  childrenOf,
  firstByXPath: (expression) => firstByXPath(document, expression),
})
