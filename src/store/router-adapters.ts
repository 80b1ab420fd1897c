import { HpurlError } from '../base/error.js'
import { split } from '../core/link.js'
import { entries } from '../core/read.js'
import type { Adapter } from './adapter.js'
import { windowAdapter } from './window-adapter.js'

const sameParameters = (a: string, b: string): boolean =>
  JSON.stringify(entries(a)) === JSON.stringify(entries(b))

interface HashRouter {
  /** Gives the current route a new query, with its `?`. Resolves to whether the router accepted it. */
  navigate(search: string, replace: boolean): Promise<boolean>
  subscribe(listener: () => void): () => void
}

/** In hash mode the window's address is the router's, so only writing has to go through the router. */
function hashRouterAdapter(router: HashRouter): Adapter {
  const read = (): string => {
    const { base, prefix, query } = split(windowAdapter.read())
    // A router spells its root "/" once it writes, and that is no move.
    return `${base}#${prefix || '/'}${query === null ? '' : `?${query}`}`
  }
  return {
    ...windowAdapter,
    read,
    async write(link, mode) {
      const before = read()
      const { query } = split(link)
      if (!(await router.navigate(query ? `?${query}` : '', mode === 'replace'))) {
        throw new HpurlError('WRITE_REFUSED', 'A guard or blocker of the router refused the navigation')
      }
      // The router may respell the query; an address that did not change at all met the browser's rate limit.
      return read() !== before || sameParameters(link, before)
    },
    subscribe(listener) {
      const stops = [windowAdapter.subscribe(listener), router.subscribe(listener)]
      return () => {
        for (const stop of stops) stop()
      }
    },
  }
}

/** The part of `createHashRouter`'s result that the adapter uses. */
export interface ReactRouter {
  state: { location: { state: unknown }; blockers?: Map<string, { state: string }> }
  navigate(
    to: { search: string },
    options: { replace: boolean; state: unknown; preventScrollReset: boolean },
  ): unknown
  subscribe(listener: () => void): () => void
}

/**
 * Writes through React Router's own navigation. Make one for a router, and share it among stores.
 *
 * @example
 * import { createHashRouter } from 'react-router'
 * const adapter = reactRouterAdapter(createHashRouter([{ path: '/' }]))
 */
export const reactRouterAdapter = (router: ReactRouter): Adapter =>
  hashRouterAdapter({
    subscribe: (listener) => router.subscribe(listener),
    async navigate(search, replace) {
      await router.navigate(
        { search },
        { replace, state: router.state.location.state, preventScrollReset: true },
      )
      return ![...(router.state.blockers?.values() ?? [])].some(({ state }) => state === 'blocked')
    },
  })

/** The part of Vue Router that the adapter uses. */
export interface VueRouter {
  currentRoute: { value: { path: string } }
  isReady(): Promise<void>
  resolve(to: string): object
  push(to: never): Promise<unknown>
  afterEach(listener: () => void): () => void
}

/**
 * Writes through Vue Router's own navigation. Make one for a router, and share it among stores.
 *
 * @example
 * import { createRouter, createWebHashHistory } from 'vue-router'
 * const adapter = vueRouterAdapter(createRouter({ history: createWebHashHistory(), routes: [] }))
 */
export const vueRouterAdapter = (router: VueRouter): Adapter =>
  hashRouterAdapter({
    subscribe: (listener) => router.afterEach(listener),
    async navigate(search, replace) {
      await router.isReady()
      const { path, query, hash } = router.resolve(router.currentRoute.value.path + search) as Record<
        string,
        unknown
      >
      // `force`, or the router would skip a write that is tried again as a duplicate.
      const failure = await router.push({ path, query, hash, replace, force: true } as never)
      return !failure
    },
  })
