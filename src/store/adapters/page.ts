import type { Adapter } from '../adapter.js'
import { createListeners, stopAll } from '../listeners.js'
import { windowAdapter } from './window.js'

/** What providers and plugins have mounted. The last one serves the page. */
export const mounted: Adapter[] = []

/** The writes to the window since a router was last mounted: the link before the first, and after the last. */
export const unrouted: { from?: string | undefined; to?: string | undefined } = {}

export const pageListeners = /* @__PURE__ */ createListeners()

const current = (): Adapter => mounted.at(-1) ?? windowAdapter

/** The adapter of all that was given none: the mounted provider's, or else the window. */
export const pageAdapter: Adapter = {
  read: () => current().read(),
  write(link, mode) {
    if (!mounted.length) {
      if (unrouted.to !== windowAdapter.read()) unrouted.from = windowAdapter.read()
      unrouted.to = link
    }
    return current().write(link, mode)
  },
  writeNow: (link, mode) => (current().writeNow ?? pageAdapter.write)(link, mode),
  // A mounted adapter says itself when the page should follow.
  subscribe: (listener) =>
    stopAll(
      windowAdapter.subscribe(() => mounted.length || listener()),
      pageListeners.subscribe(listener),
    ),
  entry: () => current().entry?.(),
  get interval() {
    return current().interval
  },
  routerLink: (link) => current().routerLink?.(link),
  linkToRender: (isFirstRender) => current().linkToRender?.(isFirstRender),
}

/** Whether writes to `adapter` go anywhere but straight to the window. */
export const hasRouter = (adapter: Adapter): boolean => adapter !== pageAdapter || mounted.length > 0
