import { type AnyRouter, useRouter, useRouterState } from '@tanstack/react-router'
import { createElement, Fragment, type ReactElement, useEffect } from 'react'
import { split } from '../../core/link.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { fragmentOf, type RouterDriver } from '../../store/adapters/router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { useAdoption } from '../react/adoption.js'
import { useLinkToRender } from '../react/rendered-link.js'
import type { RouterProviderProps } from '../react/router-hooks.js'
import { commit, currentPath } from './internals.js'

function routerOf(router: AnyRouter): RouterDriver {
  const isHashMode = router.history.createHref('/').includes('#')
  /** The link as the router's history has it. */
  const hrefOf = (link: string): string =>
    isHashMode ? fragmentOf(link) : link.slice(location.origin.length)
  let isOurs = false

  return {
    isHashMode,
    navigate(link, mode) {
      isOurs = true
      commit(router, hrefOf(link), mode).finally(() => (isOurs = false))
      return true
    },
    subscribe: (listener) => router.subscribe('onResolved', listener),
    isBusy: () => !isOurs && router.state.status === 'pending',
    watch: (announce) =>
      wrapMethod(router, 'navigate', (navigate, options) => {
        const { to = '.', search, hash } = options
        announce(to === '.' && search !== undefined && hash === undefined ? 'search' : 'link')
        return navigate(options)
      }),
    routerLink(link) {
      const { base, query } = split(link)
      const [, search = ''] = /(\?.*)/s.exec(base) ?? []
      const rest = isHashMode ? (query ? `?${query}` : '') : search + link.slice(base.length)
      return currentPath(router) + rest
    },
  }
}

/** A component of its own, so that the router's changes render nothing else. */
function RouterBridge(): null {
  const router = useRouter()
  // The matches change as the new page renders. Pages that are not found have the same matches.
  const shownPath = useRouterState({
    select: ({ matches, resolvedLocation }) => `${matches.at(-1)?.pathname} ${resolvedLocation?.pathname}`,
  })
  const linkToRender = useLinkToRender(shownPath)
  useEffect(() => mountRouter({ ...routerOf(router), linkToRender }), [router, linkToRender])
  return null
}

/**
 * Makes every store write through TanStack Router, in history or hash mode. Render it once, in the root route.
 *
 * @example
 * import { createRootRoute, Outlet } from '@tanstack/react-router'
 * createRootRoute({ component: () => <HashParamsProvider><Outlet /></HashParamsProvider> })
 */
export function HashParamsProvider({ adopt, children }: RouterProviderProps): ReactElement {
  useAdoption(adopt)
  return createElement(Fragment, null, createElement(RouterBridge), children)
}
