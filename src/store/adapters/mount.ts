import type { Adapter } from '../adapter.js'
import { type PageAdapter, thisPage } from './page.js'

/** Lets `adapter` serve the page, and returns the way to stop. */
export function serve(page: PageAdapter, adapter: Adapter): () => void {
  const stop = adapter.subscribe(page.notify)
  page.mounted.push(adapter)
  // Later, since React may be in the middle of a commit.
  queueMicrotask(page.notify)
  return () => {
    stop()
    page.mounted.splice(page.mounted.lastIndexOf(adapter), 1)
    queueMicrotask(page.notify)
  }
}

/** Lets `adapter` serve all that was given none, and returns the way to stop. On a server, requests share nothing. */
export function mount(adapter: Adapter): () => void {
  if (!globalThis.window) return () => {}
  const stop = serve(thisPage, adapter)
  // A router that starts late has its own copy of the address, from before what was written in the meantime.
  const { untold } = thisPage
  thisPage.untold = undefined
  if (untold && [untold.link, untold.routersLink].includes(location.href))
    adapter.writeNow?.(untold.link, 'replace')
  return stop
}
