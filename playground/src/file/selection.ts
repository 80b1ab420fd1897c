/** A double click may become a triple one, and touch handles give no event when they are let go. */
const PAUSE = 450

/** The part of the selection that lies inside `root`, if that has any text. */
function selectionIn(root: HTMLElement): Range | undefined {
  const selection = root.ownerDocument.getSelection()
  if (!selection?.rangeCount || !selection.getRangeAt(0).intersectsNode(root)) return undefined
  // Firefox has a range for each selected cell.
  const [first, last] = [selection.getRangeAt(0), selection.getRangeAt(selection.rangeCount - 1)]
  const range = root.ownerDocument.createRange()
  range.selectNodeContents(root)
  if (root.contains(first.startContainer)) range.setStart(first.startContainer, first.startOffset)
  if (root.contains(last.endContainer)) range.setEnd(last.endContainer, last.endOffset)
  return `${range}`.trim() ? range : undefined
}

/** Calls `listener` with a new selection in `root` once it is finished, wherever the mouse is let go. */
export function onSelection(root: HTMLElement, signal: AbortSignal, listener: (range: Range) => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  let isDragging = false
  let hasChanged = false

  const finish = (): void => {
    const range = hasChanged && !signal.aborted && selectionIn(root)
    hasChanged = false
    if (range) listener(range)
  }
  const finishAfter = (delay: number): void => {
    clearTimeout(timer)
    if (!isDragging) timer = setTimeout(finish, delay)
  }
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (event: DocumentEventMap[Type]) => void,
  ) => root.ownerDocument.addEventListener(type, handle, { signal })

  on('mousedown', ({ button }) => {
    isDragging = button === 0
    clearTimeout(timer)
  })
  on('mouseup', ({ detail }) => {
    isDragging = false
    finishAfter(detail > 1 ? PAUSE : 0)
  })
  on('dragend', () => {
    isDragging = false
  })
  on('selectionchange', () => {
    hasChanged = true
    finishAfter(PAUSE)
  })
}
