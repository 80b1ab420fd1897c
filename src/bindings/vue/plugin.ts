import type { App, Plugin } from 'vue'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { commit, isHashMode, type VueRouter } from '../../store/adapters/vue-router.js'
import { stopAll } from '../../store/listeners.js'
import { ADAPTER } from './adapter-key.js'
import { keepFragment } from './keep-fragment.js'
import { shieldScrollBehavior } from './scrolling.js'

function mountVueRouter(router: VueRouter, app: App): () => void {
  let written: string | undefined
  const isHydratingNuxt = (): boolean =>
    Boolean((app as { $nuxt?: { isHydrating?: boolean } }).$nuxt?.isHydrating)
  return stopAll(
    keepFragment(router, isHydratingNuxt, () => written),
    shieldScrollBehavior(router),
    mountRouter({
      isHashMode: isHashMode(router),
      navigate(link, mode) {
        written = link
        return commit(router, link, mode)
      },
      subscribe: (listener) => router.afterEach(listener),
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
    const stop = 'read' in router ? mount(router) : mountVueRouter(router, app)
    // `app.onUnmount` came only in Vue 3.5.
    app.unmount = stopAll(app.unmount, stop)
  },
})
