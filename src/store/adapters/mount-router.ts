import type { Adapter } from '../adapter.js'
import { addressOf } from '../address.js'
import { type Bridge, createBridge } from './bridge/bridge.js'
import { browserClock, browserHistory } from './bridge/browser.js'
import { serve } from './mount.js'
import { type PageAdapter, thisPage } from './page.js'
import type { RouterDriver } from './router.js'

/** Lets `bridge` serve the page, and returns the way to stop. */
export function mountBridge(page: PageAdapter, bridge: Bridge): () => void {
  const stopServing = serve(page, bridge)
  const stopBridge = bridge.start(addressOf(page), page.untold)
  page.untold = undefined
  return () => {
    // The next bridge takes over what the router has not been told. Strict Mode mounts a provider twice.
    const state = bridge.state()
    if (state.name !== 'in-step') page.untold = state
    stopBridge()
    stopServing()
  }
}

/** Lets `router` serve all that was given no adapter, and returns the way to stop. */
export const mountRouter = (router: RouterDriver): (() => void) =>
  mountBridge(thisPage, createBridge(browserClock, browserHistory(), router))

/** An adapter for a store that is handed it. It follows none of the app's navigations, and a blocker can refuse it. */
export function routerAdapter(router: RouterDriver): Adapter {
  const bridge = createBridge(browserClock, browserHistory(), router)
  bridge.routerLink = undefined
  return bridge
}
