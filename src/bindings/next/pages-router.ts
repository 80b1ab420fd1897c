import { type NextRouter, useRouter } from 'next/router.js'
import { createElement, Fragment, type ReactElement, useEffect } from 'react'
import type { HistoryMode } from '../../store/adapter.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { stopAll } from '../../store/listeners.js'
import { useAdoption } from '../react/adoption.js'
import { useLinkToRender } from '../react/rendered-link.js'
import { type RouterHooks, type RouterProviderProps, useRouterHooks } from '../react/router-hooks.js'
import { liveRouter, watchCalls } from './pages-router-internals.js'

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

/** It has neither base path nor locale, and the router adds both. */
const pathOf = ({ asPath }: NextRouter): string => asPath.replace(/[?#].*/s, '')

async function navigate(router: NextRouter, link: string, mode: HistoryMode): Promise<boolean> {
  const { search, hash } = new URL(link)
  const to = pathOf(liveRouter() ?? router) + search + hash
  try {
    await router[mode](to, undefined, { shallow: true, scroll: false })
  } catch (error) {
    // A later navigation cancels only the render. The address has been written.
    if (!(error as { cancelled?: boolean }).cancelled) throw error
  }
  return true
}

function mountPagesRouter(
  { current, subscribe }: RouterHooks<NextRouter>,
  linkToRender: () => string | undefined,
): () => void {
  let isBusy = false
  return stopAll(
    listen(current(), STARTS, () => (isBusy = true)),
    listen(current(), ENDS, () => (isBusy = false)),
    mountRouter({
      navigate: (link, mode) => navigate(current(), link, mode),
      watch: watchCalls,
      repeatsOnTraversal: true,
      linkToRender,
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
  const router = useRouter()
  const hooks = useRouterHooks(router)
  const linkToRender = useLinkToRender(pathOf(router))
  useEffect(() => mountPagesRouter(hooks, linkToRender), [hooks, linkToRender])
  useAdoption(adopt)
  return createElement(Fragment, null, children)
}
