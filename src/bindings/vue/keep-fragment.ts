import { percentDecode } from '../../core/decode.js'
import { split } from '../../core/link.js'
import { commit, isHashMode, type VueRoute, type VueRouter } from '../../store/adapters/vue-router.js'
import { routeOf } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'

/** The router decodes a hash once or twice, by the form in which it was given. */
function hasHashOf(route: VueRoute, link: string): boolean {
  const once = percentDecode(new URL(link).hash)
  return route.hash === once || route.hash === percentDecode(once)
}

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
      const isReplay = (!from.matched.length || isStarting()) && hasHashOf(to, opened)
      if (isReplay && lastWritten()) restore(lastWritten() as string)
      else if (!isHashMode(router) && to.hash && hasHashOf(to, before))
        restore(split(location).base + new URL(before).hash)
    }),
  )
}
