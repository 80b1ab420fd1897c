import type { FlatText } from './flatten.js'
import type { Span } from './fold.js'
import { isElement, type TreeNode } from './tree.js'

/** An element, and where its text stands in flat text. */
export interface TextElement extends Span {
  element: TreeNode
}

/** The elements that pass a test and have rendered text, outermost first. */
export function elementSpans(flat: FlatText<TreeNode>, test: (element: TreeNode) => boolean): TextElement[] {
  const found: TextElement[] = []
  const known = new Map<TreeNode | null, TextElement[]>([[null, []]])
  /** The node and those of its ancestors that pass. */
  function passing(node: TreeNode | null, start: number): TextElement[] {
    const unknown: TreeNode[] = []
    for (; !known.has(node); node = (node as TreeNode).parentNode) unknown.push(node as TreeNode)
    let lineage = known.get(node) as TextElement[]
    for (const element of unknown.reverse()) {
      if (isElement(element) && test(element)) {
        const span = { element, start, end: start }
        found.push(span)
        lineage = [...lineage, span]
      }
      known.set(element, lineage)
    }
    return lineage
  }
  for (const [index, { parentNode, nodeValue }] of flat.nodes.entries()) {
    const start = flat.starts[index] as number
    for (const span of passing(parentNode, start)) span.end = start + (nodeValue?.length ?? 0)
  }
  return found
}

/** The ¶ or # by which a heading links to itself. Most sites show it only under the pointer. */
export const isPermalink = (element: TreeNode, text: string): boolean =>
  element.localName === 'a' && /^\s*[¶#§🔗⚓\u200b\p{Co}]\ufe0f?\s*$/u.test(text)
