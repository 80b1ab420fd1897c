import { split } from '../../core/link.js'
import { update } from '../../core/update.js'
import type { Adapter } from '../adapter.js'
import { windowAdapter } from '../adapters/window.js'
import { addressOf } from '../address.js'
import { isRoute } from '../links.js'

/** How long a router may take to follow a click on an anchor. */
const PATIENCE = 2000

/** The link of a plain click, which opens in this tab. */
export function clickedLink(event: MouseEvent): string | undefined {
  if (event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return undefined
  const anchor = event
    .composedPath()
    .find((node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement)
  const opensHere = anchor && !anchor.hasAttribute('download') && /^(_self)?$/i.test(anchor.target)
  return opensHere ? anchor.href : undefined
}

/** Routers add or drop the last slash of a path. */
const withoutFinalSlash = (base: string): string => base.replace(/^([^?]*)\/(?=\?|$)/, '$1')

/** If `clicked` is a bare anchor on this page, and so would drop the parameters: that anchor with them. */
export function withParameters(clicked: string, adapter: Adapter): string | undefined {
  const { base, prefix, query } = split(clicked)
  if (prefix === null || query !== null || isRoute(prefix) || prefix.includes(':~:')) return undefined
  const address = addressOf(adapter)
  const current = split(address.link())
  if (
    withoutFinalSlash(base) !== withoutFinalSlash(current.base) ||
    !current.query ||
    isRoute(current.prefix)
  )
    return undefined
  // What was typed a moment ago belongs in the entry that is being left, too.
  address.writeNow()
  return update(address.link(), {}, { prefix })
}

/**
 * Lets a router take the click to the bare anchor, and then gives the address its parameters back. Stores never
 * see them gone. If nobody follows the click, nothing happens. Returns the way to give up.
 */
export function restoreOnArrival(clicked: string, link: string, adapter: Adapter): () => void {
  const stop = (): void => {
    unsubscribe()
    clearTimeout(timer)
    if (windowAdapter.detour?.actual === clicked) windowAdapter.detour = undefined
  }
  const restore = (): void => {
    if (location.href === clicked) (adapter.writeNow ?? adapter.write).call(adapter, link, 'replace')
    stop()
  }
  const unsubscribe = adapter.subscribe(() => {
    if (location.href !== clicked) return
    clearTimeout(timer)
    // After the browser or the router has scrolled to the anchor.
    timer = setTimeout(restore)
  })
  let timer = setTimeout(restore, PATIENCE)
  windowAdapter.detour = { actual: clicked, shown: link }
  return stop
}
