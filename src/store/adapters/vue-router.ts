import { percentDecode } from '../../core/decode.js'
import { split } from '../../core/link.js'
import type { Adapter, HistoryMode } from '../adapter.js'
import { routerAdapter } from './mount-router.js'
import { fragmentOf } from './router.js'

export interface VueRoute {
  path: string
  fullPath: string
  hash: string
  matched: readonly unknown[]
}

/** The part of Vue Router that hpurl uses. */
export interface VueRouter {
  currentRoute: { value: { path: string } }
  options: {
    history: { base: string; location: string } & Record<HistoryMode, (to: string) => void>
    scrollBehavior?: ((to: never, from: never, saved: never) => unknown) | undefined
  }
  isReady(): Promise<void>
  resolve(to: string): object
  push(to: never): Promise<unknown>
  replace(to: never): Promise<unknown>
  beforeEach(guard: (to: VueRoute, from: VueRoute) => void): () => void
  afterEach(listener: (to: VueRoute, from: VueRoute, failure?: unknown) => void): () => void
}

export const isHashMode = (router: VueRouter): boolean => router.options.history.base.includes('#')

export function fullPathOf(router: VueRouter, link: string): string {
  if (isHashMode(router)) return fragmentOf(link)
  return link.slice(location.origin.length + router.options.history.base.length).replace(/^\/?/, '/')
}

/**
 * Moves the router's history and its route, as the last step of a navigation does. `router.replace` cannot
 * serve: it turns `%26` in a fragment into `&`, runs every guard, and cancels a navigation under way. Assigning
 * to `currentRoute` is all that hpurl does outside Vue Router's public interface, and
 * tests/integration/routers/internals.test.js fails when that stops working.
 */
export function commit(router: VueRouter, link: string, mode: HistoryMode): true {
  const fullPath = fullPathOf(router, link)
  router.options.history[mode](fullPath)
  // Before its first navigation is over, the router has no route to change.
  const current = router.currentRoute.value as VueRoute
  if (current.matched.length) {
    // Without the hash, which `resolve` decodes twice, with a warning.
    const { base } = split(fullPath)
    const hash = fullPath.slice(base.length)
    const { query, href } = router.resolve(base) as { query: unknown; href: string }
    const route = { ...current, fullPath, query, hash: percentDecode(hash), href: href + hash }
    router.currentRoute.value = route
  }
  return true
}

async function pushQuery(router: VueRouter, link: string, mode: HistoryMode): Promise<boolean> {
  const { path, query } = router.resolve(`${router.currentRoute.value.path}?${split(link).query ?? ''}`) as {
    path: string
    query: unknown
  }
  // `force`, or the router would skip a write that is tried again as a duplicate.
  const failure = await router.push({ path, query, replace: mode === 'replace', force: true } as never)
  return !failure
}

/**
 * Writes through Vue Router, for a store that is handed it. In hash mode each write is a navigation, which a
 * guard can refuse. `hpurl/vue` has a plugin that serves every store.
 *
 * @example
 * import { createRouter, createWebHashHistory } from 'vue-router'
 * const adapter = vueRouterAdapter(createRouter({ history: createWebHashHistory(), routes: [] }))
 */
export function vueRouterAdapter(router: VueRouter): Adapter {
  return routerAdapter({
    isHashMode: isHashMode(router),
    subscribe: (listener) => router.afterEach(listener),
    async navigate(link, mode) {
      await router.isReady()
      return isHashMode(router) ? pushQuery(router, link, mode) : commit(router, link, mode)
    },
  })
}
