import { createElement, Fragment, type ReactElement, type ReactNode, useEffect } from 'react'
import {
  type Location,
  type NavigateFunction,
  type NavigateOptions,
  useHref,
  useLocation,
  useNavigate,
  useNavigation,
} from 'react-router'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { locationIn } from '../../store/adapters/react-router.js'
import type { Router } from '../../store/adapters/router.js'
import { withinPage } from '../../store/links.js'
import { useLinkToRender } from '../react/rendered-link.js'
import { type RouterHooks, useRouterHooks } from '../react/router-hooks.js'
import { type TransitionProbe, useTransitionProbe } from '../react/transition-probe.js'

function useIsNavigating(): boolean {
  try {
    return useNavigation().state !== 'idle'
  } catch {
    // A declarative router has no such hook, and no navigation that takes time.
    return false
  }
}

interface RouterState {
  navigate: NavigateFunction
  location: Location
  isNavigating: boolean
  linkToRender(): string | undefined
}

function routerOf(
  hooks: RouterHooks<RouterState>,
  { catchUp }: TransitionProbe,
  isHashMode: boolean,
): Router {
  const navigate: Router['navigate'] = async (link, mode) => {
    const { navigate, location: from } = hooks.current()
    const to = locationIn(link, isHashMode)
    const address = location.href
    const options = { replace: mode === 'replace', state: from.state, preventScrollReset: true }
    await navigate(to, { ...options, defaultShouldRevalidate: false } as NavigateOptions)
    if (location.href !== address) return true
    // Either a blocker refused, or the router has moved and the browser's rate limit has not let the address.
    await catchUp()
    return hooks.current().location.key !== from.key
  }

  return {
    isHashMode,
    navigate,
    catchUp,
    subscribe: hooks.subscribe,
    linkToRender: hooks.current().linkToRender,
    isBusy: () => hooks.current().isNavigating,
    // A `to` with no path stays on the page, under any `basename`.
    routerLink: isHashMode ? (link) => locationIn(link, true).search || '?' : withinPage,
  }
}

/** A component of its own, so that the router's changes render nothing else. */
function RouterBridge(): null {
  const hooks = useRouterHooks({
    navigate: useNavigate(),
    location: useLocation(),
    isNavigating: useIsNavigating(),
    linkToRender: useLinkToRender(useLocation().pathname),
  })
  const probe = useTransitionProbe()
  const isHashMode = useHref('/').includes('#')
  useEffect(() => mountRouter(routerOf(hooks, probe, isHashMode)), [hooks, probe, isHashMode])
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
export const HashParamsProvider = ({ children }: { children?: ReactNode }): ReactElement =>
  createElement(Fragment, null, createElement(RouterBridge), children)
