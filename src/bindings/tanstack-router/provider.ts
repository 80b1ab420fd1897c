import { type AnyRouter, useRouter } from '@tanstack/react-router'
import { createElement, Fragment, type ReactElement, type ReactNode, useEffect } from 'react'
import { split } from '../../core/link.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { fragmentOf, type Router } from '../../store/adapters/router.js'

function routerOf(router: AnyRouter): Router {
  const isHashMode = router.history.createHref('/').includes('#')
  /** The link as the router's history has it. */
  const hrefOf = (link: string): string =>
    isHashMode ? fragmentOf(link) : link.slice(location.origin.length)
  let isOurs = false

  return {
    isHashMode,
    navigate(link, mode) {
      const href = hrefOf(link)
      // `navigate` would build the link anew, and turn `tag=a&tag=b` into JSON.
      isOurs = true
      router
        .commitLocation({
          ...router.latestLocation,
          maskedLocation: undefined,
          href,
          publicHref: href,
          replace: mode === 'replace',
          resetScroll: false,
          hashScrollIntoView: false,
          viewTransition: false,
          ignoreBlocker: true,
        })
        .finally(() => (isOurs = false))
      router.history.flush()
      return true
    },
    subscribe: (listener) => router.subscribe('onResolved', listener),
    isBusy: () => !isOurs && router.state.status === 'pending',
    routerLink(link) {
      const { base, query } = split(link)
      const [, search = ''] = /(\?.*)/s.exec(base) ?? []
      const rest = isHashMode ? (query ? `?${query}` : '') : search + link.slice(base.length)
      return router.latestLocation.pathname + rest
    },
  }
}

/**
 * Makes every store write through TanStack Router, in history or hash mode. Render it once, in the root route.
 *
 * @example
 * import { createRootRoute, Outlet } from '@tanstack/react-router'
 * createRootRoute({ component: () => <HashParamsProvider><Outlet /></HashParamsProvider> })
 */
export function HashParamsProvider({ children }: { children?: ReactNode }): ReactElement {
  const router = useRouter()
  useEffect(() => mountRouter(routerOf(router)), [router])
  return createElement(Fragment, null, children)
}
