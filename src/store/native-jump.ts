import { split } from '../core/link.js'
import { entries, getAll } from '../core/read.js'
import type { HistoryMode } from './adapter.js'
import { addressOf } from './address.js'
import { showing, windowAdapter } from './window-adapter.js'

/**
 * Gives `link` the scroll, focus and `:target` of a native anchor. Only a real navigation to the bare `#id`
 * does that, so the address goes there and then gets its parameters back.
 */
export function jump(link: string, mode: HistoryMode): void {
  const { base, prefix } = split(link)
  const state: unknown = mode === 'replace' ? history.state : null
  showing(link, () => {
    try {
      location[mode === 'push' ? 'assign' : 'replace'](`${base}#${prefix}`)
      history.replaceState(state, '', link)
    } catch {
      // The browser's rate limit. The queue below tries again.
    }
  })
  if (split(location).query === null) {
    addressOf(windowAdapter).queue(entries(link).map(([key]) => [key, { texts: getAll(link, key) }]))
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
