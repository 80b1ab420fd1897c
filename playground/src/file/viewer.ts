import type { Target } from 'hpurl/documents'
import type { OpenFile } from './open-file.js'

/** Hands over the way to a selection's fragment. */
export type OnSelect = (fragment: () => string | Promise<string>) => void

export interface View {
  node: HTMLElement
  /** Marks these targets and no others. It says what it has marked. */
  mark(targets: Target[], link: string): string | Promise<string>
}

/** Shows one kind of file. */
export type Viewer = (file: OpenFile, onSelect: OnSelect) => View | Promise<View>

/** Scrolls the viewer, and not the page. */
export function scrollToMark(box: HTMLElement, mark: Element | null): void {
  if (!mark) return
  const [inner, outer] = [mark.getBoundingClientRect(), box.getBoundingClientRect()]
  if (inner.bottom < outer.top || inner.top > outer.bottom - 20)
    box.scrollTop += inner.top - outer.top - outer.height / 3
  if (inner.right < outer.left || inner.left > outer.right - 20)
    box.scrollLeft += inner.left - outer.left - outer.width / 3
}
