import type { Adapter } from '../adapter.js'
import { windowAdapter } from './window.js'

/** What providers and plugins have mounted. The last one serves the page. */
export const mounted: Adapter[] = []

/** The writes to the window since a router was last mounted: the link before the first, and after the last. */
export const unrouted: { from?: string | undefined; to?: string | undefined } = {}

export const pageListeners = new Set<() => void>()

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
  subscribe(listener) {
    // A mounted adapter says itself when the page should follow.
    const stop = windowAdapter.subscribe(() => mounted.length || listener())
    pageListeners.add(listener)
    return () => {
      stop()
      pageListeners.delete(listener)
    }
  },
  entry: () => current().entry?.(),
  get interval() {
    return current().interval
  },
  routerLink: (link) => current().routerLink?.(link),
  arriving: () => current().arriving?.(),
}

/** Whether writes to `adapter` go anywhere but straight to the window. */
export const hasRouter = (adapter: Adapter): boolean => adapter !== pageAdapter || mounted.length > 0
