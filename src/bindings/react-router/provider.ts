import { createElement, Fragment, type ReactElement, useEffect } from 'react'
import {
  type DataRouter,
  type Location,
  type NavigateFunction,
  type NavigateOptions,
  useFetchers,
  useHref,
  useLocation,
  useNavigate,
} from 'react-router'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { locationIn } from '../../store/adapters/react-router.js'
import type { RouterDriver } from '../../store/adapters/router.js'
import { withinPage } from '../../store/links.js'
import { useAdoption } from '../react/adoption.js'
import { useLinkToRender } from '../react/rendered-link.js'
import { type RouterHooks, type RouterProviderProps, useRouterHooks } from '../react/router-hooks.js'
import {
  hasWorkToLose,
  isNavigating,
  linkOf,
  locationOf,
  useDataRouter,
  watchDataRouter,
} from './internals.js'

interface RouterState {
  navigate: NavigateFunction
  location: Location
  linkToRender(): string | undefined
}

/** The second is the first one's name before version 7.15. */
const WITHOUT_LOADING = { defaultShouldRevalidate: false, unstable_defaultShouldRevalidate: false }

function routerOf(
  hooks: RouterHooks<RouterState>,
  data: DataRouter | undefined,
  isHashMode: boolean,
): RouterDriver {
  let isOurs = false
  const router: RouterDriver = {
    isHashMode,
    async navigate(link, mode) {
      const { navigate, location } = hooks.current()
      const { state } = data ? locationOf(data) : location
      const options: NavigateOptions = { replace: mode === 'replace', state, preventScrollReset: true }
      // Blockers are asked before `navigate` returns.
      isOurs = true
      const navigation = navigate(locationIn(link, isHashMode), { ...options, ...WITHOUT_LOADING })
      isOurs = false
      await navigation
      return true
    },
    subscribe: hooks.subscribe,
    rendered: hooks.rendered,
    linkToRender: hooks.current().linkToRender,
    // A `to` with no path stays on the page, under any `basename`.
    routerLink: isHashMode ? (link) => locationIn(link, true).search || '?' : withinPage,
  }
  // A declarative router has no navigation that takes time, and nothing that one could erase.
  if (!data) return { ...router, unannounced: 'call' }
  return {
    ...router,
    isBusy: () => isNavigating(data),
    holds: () => hasWorkToLose(data),
    allowsNativePush: true,
    link: () => linkOf(data),
    watch: (announce) => watchDataRouter(data, announce, () => isOurs),
  }
}

/** A component of its own, so that the router's changes render nothing else. */
function RouterBridge(): null {
  const data = useDataRouter()
  // It renders this component on each change of the router's state. A provider never changes its kind of router.
  if (data) useFetchers()
  const hooks = useRouterHooks({
    navigate: useNavigate(),
    location: useLocation(),
    linkToRender: useLinkToRender(useLocation().pathname),
  })
  const isHashMode = useHref('/').includes('#')
  useEffect(() => mountRouter(routerOf(hooks, data, isHashMode)), [hooks, data, isHashMode])
  return null
}

/**
 * Makes every store write through React Router, in history or hash mode. Render it once inside the router: in a
 * data router's root route, or around `<Routes>`.
 *
 * @example
 * import { Outlet } from 'react-router'
 * const Root = () => <HashParamsProvider><Outlet /></HashParamsProvider>
 */
export function HashParamsProvider({ adopt, children }: RouterProviderProps): ReactElement {
  useAdoption(adopt)
  return createElement(Fragment, null, createElement(RouterBridge), children)
}
