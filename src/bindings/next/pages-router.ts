import { type NextRouter, useRouter } from 'next/router.js'
import { createElement, Fragment, type ReactElement, type ReactNode, useEffect } from 'react'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { useRouterHooks } from '../react/router-hooks.js'

function mountPagesRouter(current: () => NextRouter): () => void {
  const { events } = current()
  const listeners = new Set<() => void>()
  let isBusy = false
  const onStart = (_: string, { shallow }: { shallow: boolean }): void => {
    isBusy = !shallow
  }
  const onEnd = (): void => {
    isBusy = false
    for (const listener of [...listeners]) listener()
  }
  const handlers = [
    ['routeChangeStart', onStart],
    ['routeChangeComplete', onEnd],
    ['routeChangeError', onEnd],
    ['hashChangeComplete', onEnd],
  ] as const
  for (const [type, handler] of handlers) events.on(type, handler)

  const unmount = mountRouter({
    navigate(link, mode) {
      const { asPath, [mode]: go } = current()
      const { search, hash } = new URL(link)
      // `asPath` has neither base path nor locale, and the router adds both.
      return go(asPath.replace(/[?#].*/s, '') + search + hash, undefined, { shallow: true, scroll: false })
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    isBusy: () => isBusy || !current().isReady,
  })
  return () => {
    for (const [type, handler] of handlers) events.off(type, handler)
    unmount()
  }
}

/**
 * Makes every store write through Next's Pages Router. Render it once, in `_app`.
 *
 * @example
 * const App = ({ Component }: { Component: React.ComponentType }) => (
 *   <HashParamsProvider><Component /></HashParamsProvider>
 * )
 */
export function HashParamsProvider({ children }: { children?: ReactNode }): ReactElement {
  const hooks = useRouterHooks(useRouter())
  useEffect(() => mountPagesRouter(hooks.current), [hooks])
  return createElement(Fragment, null, children)
}
