// A link is made from the markup and followed with the page's styles and scripts, or the other way round.
// A seam is a place in the text where the two may differ.
import type { FlatText } from './flatten.js'
import { elementSpans, isPermalink } from './text-elements.js'
import type { TreeNode } from './tree.js'

const CONTROLS = new Set<unknown>(['button', 'svg', 'math'])
const RESTYLING_CLASS =
  /(?:^|[\s_-])(?:sr-only|screen-?reader|visually-?hidden|hidden|hide|linenos?|editsection|tocnumber)/i
const MAX_PERMALINK_LENGTH = 40

/** An element that styles often hide, or set apart from the line that it stands in. */
const mayBeRestyled = (element: TreeNode): boolean =>
  CONTROLS.has(element.localName) ||
  element.getAttribute?.('aria-hidden') === 'true' ||
  RESTYLING_CLASS.test(element.getAttribute?.('class') ?? '')

/** Ascending. `isRestyled` names more elements, for a caller who knows the styles. */
export function seamsOf<Node extends TreeNode>(
  flat: FlatText<Node>,
  isRestyled = (_: Node): boolean => false,
): number[] {
  const isDoubtful = (element: TreeNode): boolean => mayBeRestyled(element) || isRestyled(element as Node)
  const edges = elementSpans(flat, (element) => element.localName === 'a' || isDoubtful(element))
    .filter(
      ({ element, start, end }) =>
        isDoubtful(element) ||
        (end - start < MAX_PERMALINK_LENGTH && isPermalink(element, flat.text.slice(start, end))),
    )
    .flatMap(({ start, end }) => [start, end])
  return [...new Set([...flat.skips, ...edges])].sort((a, b) => a - b)
}
