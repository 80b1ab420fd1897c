import type { Plugin } from 'vue'
import type { AnyView } from '../../schema/view.js'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { commit, fullPathOf, isHashMode, type VueRouter } from '../../store/adapters/vue-router.js'
import { adopt } from '../../store/adoption.js'
import { withinPage } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'
import { ADAPTER } from './adapter-key.js'
import { watchNavigations } from './navigations.js'
import { shieldScrollBehavior } from './scrolling.js'

/** What hpurl uses of a Nuxt app. */
interface Nuxt {
  isHydrating?: boolean
  hook(name: 'page:loading:end', listener: () => void): () => void
}

/** Nuxt goes on showing the old page while the new one loads, and the old page has no use for the new state. */
function whenShown(router: VueRouter, nuxt: Nuxt | undefined, listener: () => void): () => void {
  if (!nuxt) return router.afterEach(listener)
  const stop = router.afterEach((to, from) => to.path === from.path && listener())
  return stopAll(stop, nuxt.hook('page:loading:end', listener))
}

function routerLink(router: VueRouter, link: string): string {
  const relative = withinPage(link)
  // The router takes a leading search for the path.
  return relative.startsWith('#') && !isHashMode(router) ? relative : fullPathOf(router, link)
}

function mountVueRouter(router: VueRouter, nuxt: Nuxt | undefined): () => void {
  const navigations = watchNavigations(router, () => Boolean(nuxt?.isHydrating))
  return stopAll(
    shieldScrollBehavior(router),
    mountRouter({
      isHashMode: isHashMode(router),
      navigate: (link, mode) => commit(router, link, mode),
      // A commit is no navigation, so it cancels none.
      isImmediate: true,
      watch: navigations,
      subscribe: (listener) => whenShown(router, nuxt, listener),
      routerLink: (link) => routerLink(router, link),
    }),
  )
}

/**
 * Makes every store write through Vue Router, in history or hash mode, and under Nuxt. For tests it takes an
 * adapter in the router's place.
 *
 * @example
 * import { createApp } from 'vue'
 * import { createRouter, createWebHistory } from 'vue-router'
 * const router = createRouter({ history: createWebHistory(), routes: [] })
 * createApp({}).use(router).use(hashParamsPlugin(router))
 */
export const hashParamsPlugin = (
  router: VueRouter | Adapter,
  options?: {
    /** Views whose keys move from an old `?q=owl` to the fragment, before any component reads. */
    adopt?: readonly AnyView[] | undefined
  },
): Plugin => ({
  install(app) {
    if ('read' in router) app.provide(ADAPTER, router)
    if ('read' in router && options?.adopt) adopt(options.adopt, router)
    if (!globalThis.window) return
    const stop = 'read' in router ? mount(router) : mountVueRouter(router, (app as { $nuxt?: Nuxt }).$nuxt)
    if (options?.adopt) adopt(options.adopt)
    // `app.onUnmount` came only in Vue 3.5.
    app.unmount = stopAll(app.unmount, stop)
  },
})
