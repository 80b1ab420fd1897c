import { type FlatText, pointAt } from '../locate/flatten.js'
import type { Span } from '../locate/fold.js'

const NAME = 'hpurl'
const styled = new WeakSet<Node>()

type View = Window & typeof globalThis

/** One range, or one for each text node where the passage crosses into a shadow tree, which a range cannot. */
export function rangesOf(flat: FlatText<Node>, { start, end }: Span): Range[] {
  const [first, from] = pointAt(flat, start, 'start')
  const [last, to] = pointAt(flat, end, 'end')
  const between = (startNode: Node, endNode: Node): Range => {
    const range = (first.ownerDocument as Document).createRange()
    range.setStart(startNode, startNode === first ? from : 0)
    range.setEnd(endNode, endNode === last ? to : (endNode as Text).length)
    return range
  }
  if (first.getRootNode() === last.getRootNode()) return [between(first, last)]
  return flat.nodes
    .slice(flat.nodes.indexOf(first), flat.nodes.indexOf(last) + 1)
    .map((node) => between(node, node))
}

/** Paints with the CSS Custom Highlight API, and returns the way to undo it. */
export function highlight(view: View, ranges: Range[]): () => void {
  if (!view.CSS.highlights) return () => {}
  for (const range of ranges) {
    const root = range.startContainer.getRootNode() as Document | ShadowRoot
    if (styled.has(root)) continue
    // In a layer, so that any rule of the page's own wins.
    const sheet = new view.CSSStyleSheet()
    sheet.replaceSync(`@layer { ::highlight(${NAME}) { background: Mark; color: MarkText } }`)
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
    styled.add(root)
  }
  const painted = new view.Highlight()
  for (const range of ranges) painted.add(range)
  view.CSS.highlights.set(NAME, painted)
  return () => {
    if (view.CSS.highlights.get(NAME) === painted) view.CSS.highlights.delete(NAME)
  }
}
