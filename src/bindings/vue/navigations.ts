import { percentDecode } from '../../core/decode.js'
import { split } from '../../core/link.js'
import type { RouterDriver } from '../../store/adapters/router.js'
import { isHashMode, type VueRoute, type VueRouter } from '../../store/adapters/vue-router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { isSearchAlone } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'

const MODES = ['push', 'replace'] as const

/** The router decodes a hash once or twice, by the form in which it was given. */
function hasHashOf(route: VueRoute, link: string): boolean {
  const once = percentDecode(/#.*/s.exec(link)?.[0] ?? '')
  return route.hash === once || route.hash === percentDecode(once)
}

/** A router's `watch`. `isStarting` is for Nuxt, which makes the first navigation twice. */
export function watchNavigations(
  router: VueRouter,
  isStarting: () => boolean,
): NonNullable<RouterDriver['watch']> {
  const { history } = router.options
  const opened = history.location
  const withoutHash = (path: string): string => (router.resolve(split(path).base) as VueRoute).fullPath
  const isReplay = (to: VueRoute, from: VueRoute): boolean =>
    (!from.matched.length || isStarting()) &&
    withoutHash(to.fullPath) === withoutHash(opened) &&
    hasHashOf(to, opened)

  return (announce, writeWaiting) =>
    stopAll(
      // A guard is not told whether the app asked for a query alone.
      ...MODES.map((mode) =>
        wrapMethod(router, mode, (navigate, to) => {
          const { path, name, hash } = to as Record<string, unknown>
          if (hash && hash === (router.currentRoute.value as VueRoute).hash) announce('carry')
          else announce(isSearchAlone(to) && !path && !name ? 'search' : 'link')
          return navigate(to)
        }),
      ),
      router.beforeEach((to, from) => {
        if (isReplay(to, from)) announce('repeat')
        // The router would spoil the fragment that it repeats: it decodes `%26` for good.
        else if (!isHashMode(router) && to.hash && hasHashOf(to, history.location)) announce('carry')
      }),
      // The router notes the link of the entry that it leaves, so that has to be final by then.
      ...MODES.map((mode) =>
        wrapMethod(history, mode, (move, ...args) => {
          writeWaiting()
          return move(...args)
        }),
      ),
    )
}
