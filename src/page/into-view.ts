type View = Window & typeof globalThis

/** The parent as it is rendered: through slots and out of shadow trees. */
const renderedParentOf = (node: Node): Element | null =>
  (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null

/** HTML Standard, "ancestor revealing algorithm". */
export function uncover(view: View, target: Node): void {
  for (let node: Node | null = target; node; node = renderedParentOf(node)) {
    const element = node as Element
    if (element.getAttribute?.('hidden')?.toLowerCase() === 'until-found') {
      element.dispatchEvent(new view.Event('beforematch', { bubbles: true }))
      element.removeAttribute('hidden')
    }
    const parent = node.parentElement
    if (parent?.localName === 'details' && node !== parent.querySelector(':scope > summary'))
      (parent as HTMLDetailsElement).open = true
  }
}

/** Centres a range in each scrolling box around it. Its element may be far larger than the screen. */
export function scrollToRange(view: View, range: Range): void {
  const { scrollingElement } = view.document
  for (let box = renderedParentOf(range.startContainer); box; box = renderedParentOf(box)) {
    const line = range.getClientRects()[0]
    if (!line) return
    const { top, left } = box === scrollingElement ? { top: 0, left: 0 } : box.getBoundingClientRect()
    const { clientWidth, clientHeight } = box
    // Sideways it moves only for a line that is not all there.
    const isBeside = line.left < left || line.right > left + clientWidth
    box.scrollBy({
      top: line.top - top - clientHeight / 2,
      left: isBeside ? line.left - left - Math.max(0, clientWidth - line.width) / 2 : 0,
      behavior: 'instant',
    })
  }
}
