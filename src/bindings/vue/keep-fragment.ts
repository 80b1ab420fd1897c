import { split } from '../../core/link.js'
import { commit, isHashMode, type VueRoute, type VueRouter } from '../../store/adapters/vue-router.js'
import { routeOf } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'

const decodedHash = (router: VueRouter, link: string): string =>
  (router.resolve(router.currentRoute.value.path + new URL(link).hash) as VueRoute).hash

/**
 * A navigation that repeats the fragment can spoil it: the router decodes `%26` for good, and its first
 * navigation, which Nuxt makes twice, goes to where the page was opened. Returns the way to stop.
 */
export function keepFragment(
  router: VueRouter,
  isStarting: () => boolean,
  lastWritten: () => string | undefined,
): () => void {
  const opened = location.href
  let before = opened
  const restore = (link: string): void => {
    if (link !== location.href && routeOf(link) === routeOf(location.href)) commit(router, link, 'replace')
  }
  return stopAll(
    router.beforeEach(() => {
      before = location.href
    }),
    router.afterEach((to, from, failure) => {
      if (failure || routeOf(location.href) !== routeOf(before)) return
      const isReplay = (!from.matched.length || isStarting()) && to.hash === decodedHash(router, opened)
      if (isReplay && lastWritten()) restore(lastWritten() as string)
      else if (!isHashMode(router) && to.hash && to.hash === decodedHash(router, before))
        restore(split(location).base + new URL(before).hash)
    }),
  )
}
