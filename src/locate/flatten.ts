import { BLOCK_BREAK, countBelow } from './fold.js'
import { childrenOf, isElement, isText, type TreeNode } from './tree.js'

/** How an element is rendered, as far as searching cares. */
export interface Layout {
  block: boolean
  visible: boolean
  preformatted: boolean
}

export interface Renderer<Node> {
  /** `undefined` for an element that is not rendered. */
  layoutOf(element: Node, parent: Layout): Layout | undefined
  childrenOf?(node: Node): Node[]
}

/** A tree's rendered text. Each text node keeps its length, so offsets map both ways. */
export interface FlatText<Node> {
  text: string
  nodes: Node[]
  /** Where each of `nodes` starts in `text`. */
  starts: number[]
  /** Where an element or a text was left out as not rendered. */
  skips: number[]
}

/** URL Fragment Text Directives, "search invisible". */
const UNSEARCHED = new Set(
  'area base col embed input link meta source track wbr script style noscript iframe img object audio video meter progress'.split(
    ' ',
  ),
)

export const isUnsearched = (element: TreeNode): boolean =>
  UNSEARCHED.has(element.localName ?? '') ||
  (element.localName === 'select' && element.getAttribute?.('multiple') === null)

/** Marks runs of spaces that are rendered as they are, so that no generated term spans one. */
export const markPreformatted = (text: string): string =>
  text.replace(/ {2,}/g, (run) => '\t'.repeat(run.length))

export function flatten<Node extends TreeNode>(root: Node, renderer: Renderer<Node>): FlatText<Node> {
  const flat: FlatText<Node> = { text: '', nodes: [], starts: [], skips: [] }
  const stack: ([Node, Layout] | typeof BLOCK_BREAK)[] = [
    [root, { block: false, visible: true, preformatted: false }],
  ]
  for (let item = stack.pop(); item; item = stack.pop()) {
    if (item === BLOCK_BREAK) {
      flat.text += item
      continue
    }
    const [node, parent] = item
    if (isText(node) && parent.visible) {
      const text = node.nodeValue ?? ''
      flat.nodes.push(node)
      flat.starts.push(flat.text.length)
      flat.text += parent.preformatted ? markPreformatted(text) : text.replace(/[\t\n\f\r]/g, ' ')
    }
    const layout = isElement(node) ? renderer.layoutOf(node, parent) : node === root && parent
    const isSkipped = isElement(node) ? !layout && node.localName !== 'wbr' : isText(node) && !parent.visible
    if (isSkipped) flat.skips.push(flat.text.length)
    if (!layout) continue
    if (node.localName === 'br') flat.text += '\n'
    if (layout.block) {
      flat.text += BLOCK_BREAK
      stack.push(BLOCK_BREAK)
    }
    for (const child of (renderer.childrenOf ?? childrenOf)(node).reverse()) stack.push([child, layout])
  }
  return flat
}

/** The text node and the offset in it. An end belongs to the text before it, a start to the text after it. */
export function pointAt<Node extends TreeNode>(
  flat: FlatText<Node>,
  offset: number,
  side: 'start' | 'end',
): [Node, number] {
  const index = Math.max(0, countBelow(flat.starts, side === 'start' ? offset + 1 : offset) - 1)
  const node = flat.nodes[index] as Node
  return [node, Math.max(0, Math.min(offset - (flat.starts[index] as number), node.nodeValue?.length ?? 0))]
}

/** Flat text as a reader would copy it: single spaces, and a line for each block. */
export const readable = (text: string): string =>
  text.replace(/[ \t\n\r\u2029]+/g, (gap) => (/[\n\u2029]/.test(gap) ? '\n' : ' ')).trim()
