import { cut, stripDirective } from '../core/link.js'
import { update } from '../core/update.js'
import { formatTextFragment, type TextDirective } from '../fragments/conventions/text.js'
import { findDirective } from '../locate/find-directive.js'
import { type FlatText, flatten, pointAt } from '../locate/flatten.js'
import { fold, type Span } from '../locate/fold.js'
import { makeDirective } from '../locate/make-directive.js'
import { layoutOf } from '../locate/markup-layout.js'
import { seamsOf } from '../locate/seams.js'
import { isWordBoundary } from '../locate/word-boundary.js'
import { liveLayoutOf, livePage } from './live-page.js'

/** The rendered text that a range covers, without whitespace at its ends and widened to whole words. */
function spanOfRange({ text, nodes, starts }: FlatText<Node>, range: Range): Span | undefined {
  const first = nodes.findIndex((node) => range.intersectsNode(node))
  const last = nodes.findLastIndex((node) => range.intersectsNode(node))
  if (first < 0) return undefined
  let start = (starts[first] as number) + (nodes[first] === range.startContainer ? range.startOffset : 0)
  let end =
    (starts[last] as number) +
    (nodes[last] === range.endContainer ? range.endOffset : (nodes[last] as Text).length)
  while (start < end && /\s/.test(text[start] as string)) start++
  while (start < end && /\s/.test(text[end - 1] as string)) end--
  if (start === end) return undefined
  while (!isWordBoundary(text, start)) start--
  while (!isWordBoundary(text, end)) end++
  return { start, end }
}

/** Whether styles have made a block of an inline element, or the other way round. */
function isRestyled(element: Node): boolean {
  const inMarkup = layoutOf(element, { block: false, visible: true, preformatted: false })
  return inMarkup?.block !== liveLayoutOf(element)?.block
}

/** If it can, a directive that also selects the passage for a program that reads the markup without its styles. */
function directiveFor(root: Node, flat: FlatText<Node>, span: Span): TextDirective | undefined {
  const unstyled = flatten(root, { layoutOf })
  const unstyledText = fold(unstyled.text)
  const [node, offset] = pointAt(flat, span.start, 'start')
  const accepts = (directive: TextDirective): boolean => {
    const found = findDirective(unstyledText, directive)
    const point = found && pointAt(unstyled, found.start, 'start')
    return point?.[0] === node && point[1] === offset
  }
  const [text, seams] = [fold(flat.text), seamsOf(flat, isRestyled)]
  return makeDirective(text, span, { seams, accepts }) ?? makeDirective(text, span, { seams })
}

/**
 * A text-fragment link to what the reader has selected. It keeps the page's prefix and parameters. It is `null`
 * if no text is selected, or if nothing tells the passage from an earlier copy.
 *
 * @example
 * const link = linkToSelection()
 */
export function linkToSelection({
  document = globalThis.document,
}: {
  document?: Document | undefined
} = {}): string | null {
  const selection = document.getSelection()
  if (!selection?.rangeCount) return null
  const page = livePage(document)
  const flat = flatten(page.root, page)
  const span = spanOfRange(flat, selection.getRangeAt(0))
  const directive = span && directiveFor(page.root, flat, span)
  if (!directive) return null
  const [base, fragment = ''] = cut(stripDirective(document.URL), '#')
  // `update` closes the parameters with "&", so that the directive does not run into the last value.
  return update(`${base}#${fragment}${formatTextFragment({ kind: 'text', directives: [directive] })}`, {})
}
