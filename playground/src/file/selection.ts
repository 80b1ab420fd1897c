import { byId } from '../dom.js'

/** A double click may become a triple one. */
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

/** Touch and keys give no sign that a selection is finished, so the reader presses a button for that. */
function offerButton(take: (() => void) | undefined): void {
  const button = byId('link-selection')
  button.hidden = !take
  button.onmousedown = (event) => event.preventDefault()
  button.onclick = () => {
    button.hidden = true
    take?.()
  }
}

/** Calls `listener` with a new selection in `root` once it is finished, wherever the mouse is let go. */
export function onSelection(root: HTMLElement, signal: AbortSignal, listener: (range: Range) => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  let input: 'mouse down' | 'mouse up' | 'other' = 'mouse up'
  let hasChanged = false
  let isOffered = false

  const finish = (): void => {
    if (!hasChanged || signal.aborted) return
    hasChanged = false
    const range = selectionIn(root)
    const needsButton = range && input === 'other'
    if (needsButton || isOffered) offerButton(needsButton ? () => listener(range) : undefined)
    isOffered = Boolean(needsButton)
    if (range && !needsButton) listener(range)
  }
  const finishAfter = (delay: number): void => {
    clearTimeout(timer)
    if (input !== 'mouse down') timer = setTimeout(finish, delay)
  }
  const on = <Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (event: DocumentEventMap[Type]) => void,
  ) => root.ownerDocument.addEventListener(type, handle, { signal })

  on('mousedown', () => {
    input = 'mouse down'
    clearTimeout(timer)
  })
  on('mouseup', ({ detail }) => {
    input = 'mouse up'
    finishAfter(detail > 1 ? PAUSE : 0)
  })
  for (const type of ['touchstart', 'keydown'] as const) {
    on(type, () => {
      input = 'other'
    })
  }
  on('selectionchange', () => {
    hasChanged = true
    finishAfter(PAUSE)
  })
  signal.addEventListener('abort', () => offerButton(undefined))
}
