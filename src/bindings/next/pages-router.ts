import nextRouter, { type NextRouter, type SingletonRouter, useRouter } from 'next/router.js'
import { createElement, Fragment, type ReactElement, useEffect } from 'react'
import type { HistoryMode } from '../../store/adapter.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import type { Announce } from '../../store/adapters/router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { isSearchAlone } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'
import { useAdoption } from '../react/adoption.js'
import { type RouterHooks, type RouterProviderProps, useRouterHooks } from '../react/router-hooks.js'

/** Node and the bundlers disagree on what a CommonJS module's default is. */
const singleton = ('default' in nextRouter ? nextRouter.default : nextRouter) as SingletonRouter

const STARTS = ['routeChangeStart', 'hashChangeStart'] as const
const ENDS = ['routeChangeComplete', 'hashChangeComplete', 'routeChangeError'] as const

function listen(
  { events }: NextRouter,
  types: typeof STARTS | typeof ENDS,
  listener: () => void,
): () => void {
  for (const type of types) events.on(type, listener)
  return () => {
    for (const type of types) events.off(type, listener)
  }
}

async function navigate(router: NextRouter, link: string, mode: HistoryMode): Promise<boolean> {
  const { search, hash } = new URL(link)
  // `asPath` has neither base path nor locale, and the router adds both.
  const to = router.asPath.replace(/[?#].*/s, '') + search + hash
  try {
    await router[mode](to, undefined, { shallow: true, scroll: false })
  } catch (error) {
    // A later navigation cancels only the render. The address has been written.
    if (!(error as { cancelled?: boolean }).cancelled) throw error
  }
  return true
}

/** The router's events say neither what was asked for nor by whom, so this watches the calls themselves. */
function watchCalls(announce: Announce): () => void {
  const { router } = singleton
  if (!router) return () => {}
  const watch = (mode: HistoryMode): (() => void) =>
    wrapMethod(router, mode, (navigate, ...[to, as, options]) => {
      // After Back, and as a static page starts, Next goes to the link that it remembers.
      if (window.event?.type === 'popstate' || !router.isReady) announce('repeat')
      else announce(isSearchAlone(to) ? 'search' : 'link')
      return navigate(to, as, options)
    })
  return stopAll(watch('push'), watch('replace'))
}

function mountPagesRouter({ current, subscribe }: RouterHooks<NextRouter>): () => void {
  let isBusy = false
  return stopAll(
    listen(current(), STARTS, () => (isBusy = true)),
    listen(current(), ENDS, () => (isBusy = false)),
    mountRouter({
      navigate: (link, mode) => navigate(current(), link, mode),
      watch: watchCalls,
      isBusy: () => isBusy || !current().isReady,
      // A static page's first navigation, which reads the search, shows only as a render.
      subscribe: (listener) => stopAll(subscribe(listener), listen(current(), ENDS, listener)),
    }),
  )
}

/**
 * Makes every store write through Next's Pages Router. Render it once, in `_app`.
 *
 * @example
 * const App = ({ Component }: { Component: React.ComponentType }) => (
 *   <HashParamsProvider><Component /></HashParamsProvider>
 * )
 */
export function HashParamsProvider({ adopt, children }: RouterProviderProps): ReactElement {
  const hooks = useRouterHooks(useRouter())
  useEffect(() => mountPagesRouter(hooks), [hooks])
  useAdoption(adopt)
  return createElement(Fragment, null, children)
}
