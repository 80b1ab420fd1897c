import type { Adapter } from '../adapter.js'
import { createListeners, stopAll } from '../listeners.js'
import { windowAdapter } from './window.js'

/** A link that the address got with no router to tell, and the one that a router may have read before that. */
export interface Untold {
  link: string
  routersLink: string
}

/** The adapter of all that was given none. It stands for the one that was mounted last. */
export interface PageAdapter extends Adapter {
  /** What providers and plugins have mounted. */
  mounted: Adapter[]
  untold?: Untold | undefined
  notify(): void
}

/** `bare` serves while nothing is mounted. */
export function createPage(bare: Adapter): PageAdapter {
  const { subscribe, notify } = createListeners()
  const mounted: Adapter[] = []
  const current = (): Adapter => mounted.at(-1) ?? bare

  const page: PageAdapter = {
    mounted,
    notify,
    read: () => current().read(),
    write(link, mode) {
      if (!mounted.length) {
        const routersLink = page.untold?.link === bare.read() ? page.untold.routersLink : bare.read()
        page.untold = { link, routersLink }
      }
      return current().write(link, mode)
    },
    writeNow: (link, mode) => (current().writeNow ?? page.write)(link, mode),
    // A mounted adapter says itself when the page should follow.
    subscribe: (listener) =>
      stopAll(
        bare.subscribe(() => mounted.length || listener()),
        subscribe(listener),
      ),
    entry: () => current().entry?.(),
    get interval() {
      return current().interval
    },
    routerLink: (link) => current().routerLink?.(link),
    linkToRender: (isFirstRender) => current().linkToRender?.(isFirstRender),
  }
  return page
}

export const thisPage = /* @__PURE__ */ createPage(windowAdapter)

export const pageAdapter: Adapter = thisPage

/** Whether writes to `adapter` go anywhere but straight to the window. */
export const hasRouter = (adapter: Adapter): boolean => adapter !== pageAdapter || thisPage.mounted.length > 0
