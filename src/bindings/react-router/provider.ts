import {
  createElement,
  Fragment,
  type ReactElement,
  type ReactNode,
  startTransition,
  useEffect,
  useReducer,
} from 'react'
import { type NavigateOptions, useHref, useLocation, useNavigate, useNavigation } from 'react-router'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { locationIn } from '../../store/adapters/react-router.js'
import type { Router } from '../../store/adapters/router.js'
import { withinPage } from '../../store/links.js'
import { type RouterHooks, useRouterHooks } from '../react/router-hooks.js'

/** The longest wait for a render. React holds transitions back during an action, which may be awaiting us. */
const RENDER_TIME = 100

function useIsNavigating(): boolean {
  try {
    return useNavigation().state !== 'idle'
  } catch {
    // A declarative router has no such hook, and no navigation that takes time.
    return false
  }
}

function useRouter() {
  const [, render] = useReducer((count: number) => count + 1, 0)
  return { render, navigate: useNavigate(), location: useLocation(), isNavigating: useIsNavigating() }
}

function routerOf(hooks: RouterHooks<ReturnType<typeof useRouter>>, isHashMode: boolean): Router {
  /** The router shows its state in transitions, so ours arrives with whatever it has to say. */
  const catchUp = (): Promise<void> =>
    new Promise((resolve) => {
      const done = (): void => {
        stop()
        clearTimeout(timer)
        resolve()
      }
      const stop = hooks.subscribe(done)
      const timer = setTimeout(done, RENDER_TIME)
      startTransition(hooks.current().render)
    })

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
    isBusy: () => hooks.current().isNavigating,
    // A `to` with no path stays on the page, under any `basename`.
    routerLink: isHashMode ? (link) => locationIn(link, true).search || '?' : withinPage,
  }
}

/** A component of its own, so that the router's changes render nothing else. */
function RouterBridge(): null {
  const hooks = useRouterHooks(useRouter())
  const isHashMode = useHref('/').includes('#')
  useEffect(() => mountRouter(routerOf(hooks, isHashMode)), [hooks, isHashMode])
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
