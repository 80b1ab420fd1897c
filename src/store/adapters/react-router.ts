import type { Adapter } from '../adapter.js'
import { routerAdapter } from './mount-router.js'
import { fragmentOf } from './router.js'
import { navigationApi } from './window.js'

/** The part of `createHashRouter`'s or `createBrowserRouter`'s result that the adapter uses. */
export interface ReactRouter {
  state: { location: { state: unknown }; blockers?: Map<string, { state: string }> }
  navigate(
    to: { search: string; hash?: string },
    options: { replace: boolean; state: unknown; preventScrollReset: boolean },
  ): unknown
  createHref?(to: URL): string
  subscribe?(listener: () => void): () => void
}

const POLL_INTERVAL = 100

/** The search and hash that React Router sees in a link. */
export function locationIn(link: string, isHashMode: boolean): { search: string; hash: string } {
  const [, search = '', hash = ''] = /(\?[^#]*)?(#.*)?$/s.exec(isHashMode ? fragmentOf(link) : link) ?? []
  return { search, hash }
}

/** The router's own `subscribe` is private: an early call takes the first page from `RouterProvider`. */
function watchAddress(listener: () => void): () => void {
  if (!globalThis.window) return () => {}
  const api = navigationApi()
  const timer = api ? undefined : setInterval(listener, POLL_INTERVAL)
  api?.addEventListener('currententrychange', listener)
  return () => {
    clearInterval(timer)
    api?.removeEventListener('currententrychange', listener)
  }
}

export function adapterForReactRouter(router: ReactRouter, subscribe = watchAddress): Adapter {
  const isHashMode = router.createHref?.(new URL('https://a.example/')).includes('#') ?? true
  return routerAdapter({
    isHashMode,
    subscribe,
    async navigate(link, mode) {
      await router.navigate(locationIn(link, isHashMode), {
        replace: mode === 'replace',
        state: router.state.location.state,
        preventScrollReset: true,
      })
      return ![...(router.state.blockers?.values() ?? [])].some(({ state }) => state === 'blocked')
    },
  })
}

/**
 * Writes through React Router's own navigation, for a store that is handed it. `hpurl/react-router` has a
 * provider that serves every store.
 *
 * @example
 * import { createHashRouter } from 'react-router'
 * const adapter = reactRouterAdapter(createHashRouter([{ path: '/' }]))
 */
export const reactRouterAdapter = (router: ReactRouter): Adapter => adapterForReactRouter(router)
