import type { Plugin } from 'vue'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { commit, fullPathOf, isHashMode, type VueRouter } from '../../store/adapters/vue-router.js'
import { withinPage } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'
import { ADAPTER } from './adapter-key.js'
import { keepFragment } from './keep-fragment.js'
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
  let written: string | undefined
  return stopAll(
    keepFragment(
      router,
      () => Boolean(nuxt?.isHydrating),
      () => written,
    ),
    shieldScrollBehavior(router),
    mountRouter({
      isHashMode: isHashMode(router),
      navigate(link, mode) {
        written = link
        return commit(router, link, mode)
      },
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
export const hashParamsPlugin = (router: VueRouter | Adapter): Plugin => ({
  install(app) {
    if ('read' in router) app.provide(ADAPTER, router)
    if (!globalThis.window) return
    const stop = 'read' in router ? mount(router) : mountVueRouter(router, (app as { $nuxt?: Nuxt }).$nuxt)
    // `app.onUnmount` came only in Vue 3.5.
    app.unmount = stopAll(app.unmount, stop)
  },
})
