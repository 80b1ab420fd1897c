import { split } from '../../core/link.js'
import { entries, getAll } from '../../core/read.js'
import type { HistoryMode } from '../adapter.js'
import { pageAdapter, thisPage } from '../adapters/page.js'
import { windowAdapter } from '../adapters/window.js'
import { addressOf } from '../address.js'

/**
 * Gives `link` the scroll, focus and `:target` of a native anchor. Only a real navigation to the bare `#id`
 * does that, so the address goes there and then gets its parameters back.
 */
export function jump(link: string, mode: HistoryMode): void {
  const { base, prefix } = split(link)
  const state: unknown = mode === 'replace' ? history.state : null
  const bare = `${base}#${prefix}`
  windowAdapter.detour = { actual: bare, shown: link }
  try {
    location[mode === 'push' ? 'assign' : 'replace'](bare)
    history.replaceState(state, '', link)
  } catch {
    // The browser's rate limit. The queue below tries again.
  }
  windowAdapter.detour = undefined
  if (thisPage.untold) thisPage.untold.link = link
  if (split(location).query === null) {
    addressOf(pageAdapter).queue(entries(link).map(([key]) => [key, { texts: getAll(link, key) }]))
  }
}

/** Makes `element` the `:target`, and leaves scroll and focus where they are. */
export function markQuietly(element: Element): void {
  if (element.matches(':target')) return
  const focused = document.activeElement
  const positions: [Element, ScrollToOptions][] = []
  for (let box = element.parentElement; box; box = box.parentElement) {
    positions.push([box, { left: box.scrollLeft, top: box.scrollTop, behavior: 'instant' }])
  }
  jump(location.href, 'replace')
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true })
  for (const [box, position] of positions) box.scrollTo(position)
}

/** The scroll and focus of an anchor, for a page whose router would take `jump`'s detour for a navigation. */
export function moveTo(element: Element | undefined): void {
  if (element) element.scrollIntoView()
  else scrollTo(0, 0)
  if (!(element instanceof HTMLElement)) return
  // Focusable for an instant: Tab then goes on from here, as after a native jump.
  const lendsFocus = element.tabIndex < 0 && !element.hasAttribute('tabindex')
  if (lendsFocus) element.tabIndex = -1
  element.focus({ preventScroll: true })
  if (lendsFocus) element.removeAttribute('tabindex')
}
