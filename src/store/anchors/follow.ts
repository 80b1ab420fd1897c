import type { Adapter } from '../adapter.js'
import { hasRouter, pageAdapter } from '../adapters/page.js'
import { anchorOf } from '../links.js'
import { clickedLink, restoreOnArrival, withParameters } from './clicks.js'
import { jump } from './jump.js'
import { scrollToAnchors } from './scroll.js'

/**
 * Makes anchors and parameters work together: `#id?a=b` scrolls to `id`, and a click on `#other` keeps the
 * parameters. Returns the way to stop.
 *
 * @example
 * const stop = followAnchors()
 */
export function followAnchors({ adapter = pageAdapter }: { adapter?: Adapter | undefined } = {}): () => void {
  if (!globalThis.window) return () => {}
  const stop = new AbortController()
  const { signal } = stop
  const skipScroll = scrollToAnchors(adapter, signal)
  let link: string | undefined
  let giveUp: (() => void) | undefined

  const beforeThePage = (event: MouseEvent): void => {
    giveUp?.()
    const clicked = clickedLink(event)
    link = clicked && withParameters(clicked, adapter)
    if (clicked && link) giveUp = restoreOnArrival(clicked, link, adapter)
  }

  /** With no router about, the click is followed in the browser's place, which gives `:target` too. */
  const afterThePage = (event: MouseEvent): void => {
    if (!link || event.defaultPrevented || hasRouter(adapter)) return
    giveUp?.()
    event.preventDefault()
    skipScroll(link)
    jump(link, anchorOf(link) === anchorOf(location.href) ? 'replace' : 'push')
  }

  addEventListener('click', beforeThePage, { signal, capture: true })
  addEventListener('click', afterThePage, { signal })
  return () => {
    stop.abort()
    giveUp?.()
  }
}
