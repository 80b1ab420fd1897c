import { addressOf } from '../address.js'
import { clickedLink } from '../anchors/clicks.js'
import { stopAll } from '../listeners.js'
import { mount } from './mount.js'
import { pageAdapter } from './page.js'
import { type Router, routerAdapter } from './router.js'

/** Lets `router` serve all that was given no adapter, and returns the way to stop. */
export function mountRouter(router: Router): () => void {
  // A write that is still waiting would be lost to the navigation that comes next, or would cancel it.
  const writeWaiting = (): unknown => addressOf(pageAdapter).writeNow()
  const stop = new AbortController()
  const options = { capture: true, signal: stop.signal }
  addEventListener('click', (event) => clickedLink(event) && writeWaiting(), options)
  addEventListener('submit', writeWaiting, options)
  return stopAll(() => stop.abort(), mount(routerAdapter(router)))
}
