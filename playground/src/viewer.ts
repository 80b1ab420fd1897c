import type { Target } from 'hpurl/documents'

export interface OpenFile {
  name: string
  type: 'txt' | 'csv' | 'tsv' | 'html' | 'json'
  content: Blob
  text: string
}

/** Shows one kind of file. It calls `onSelect` when the reader has selected something in it. */
export type Viewer = (
  file: OpenFile,
  onSelect: (fragment: () => string | Promise<string>) => void,
) => Promise<{ node: HTMLElement; mark(targets: Target[], link: string): void | Promise<void> }>

/** Calls `listener` with a selection inside `root`, once the mouse or the keyboard has finished making it. */
export function onSelection(root: HTMLElement, listener: (range: Range) => void): void {
  const check = (): void => {
    const selection = root.ownerDocument.getSelection()
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined
    if (range && `${range}`.trim() && root.contains(range.commonAncestorContainer)) listener(range)
  }
  for (const type of ['mouseup', 'touchend', 'contextmenu']) root.addEventListener(type, check)
  root.addEventListener('keyup', ({ key }) => key === 'Shift' && check())
}

/** Scrolls the viewer, and not the page. */
export function scrollToMark(box: HTMLElement, mark: Element | null): void {
  const top = mark ? mark.getBoundingClientRect().top - box.getBoundingClientRect().top : 0
  if (top < 0 || top > box.clientHeight) box.scrollTop += top - box.clientHeight / 3
}
