// All that hpurl uses of Next's Pages Router outside its public interface: the object behind `useRouter`.
// tests/integration/routers/next.test.js fails when any of it changes.
import nextRouter, { type NextRouter, type SingletonRouter } from 'next/router.js'
import type { HistoryMode } from '../../store/adapter.js'
import type { Announce } from '../../store/adapters/router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { isSearchAlone } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'

/** Node and the bundlers disagree on what a CommonJS module's default is. */
const singleton = ('default' in nextRouter ? nextRouter.default : nextRouter) as SingletonRouter

/** `useRouter` gives a copy, which may still be the last page's when a navigation has ended. */
export const liveRouter = (): NextRouter | null => singleton.router

/** The router's events say neither what was asked for nor by whom, so this watches the calls themselves. */
export function watchCalls(announce: Announce): () => void {
  const { router } = singleton
  if (!router) return () => {}
  const watch = (mode: HistoryMode): (() => void) =>
    wrapMethod(router, mode, (navigate, ...[to, as, options]) => {
      // As a static page starts, Next goes to the link that it was opened with.
      if (!router.isReady) announce('repeat')
      else announce(isSearchAlone(to) ? 'search' : 'link')
      return navigate(to, as, options)
    })
  return stopAll(watch('push'), watch('replace'))
}
