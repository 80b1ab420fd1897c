import { usePathname, useSearchParams } from 'next/navigation.js'
import {
  createElement,
  Fragment,
  type ReactElement,
  Suspense,
  useEffect,
  useInsertionEffect,
  useState,
} from 'react'
import { mountRouter } from '../../store/adapters/mount-router.js'
import type { Announce } from '../../store/adapters/router.js'
import { createListeners, type Listeners, stopAll } from '../../store/listeners.js'
import { useAdoption } from '../react/adoption.js'
import type { RouterProviderProps } from '../react/router-hooks.js'
import { watchAppRouter } from './app-router-internals.js'
import { type Arrival, createArrival } from './arrival.js'

interface Watchers {
  arrival: Arrival
  listeners: Listeners
  watch(announce: Announce): () => void
}

function RouteWatcher({ arrival, listeners }: Watchers): null {
  const path = usePathname()
  // A new object after every navigation, also one that changes only the fragment.
  useSearchParams()
  arrival.rendering(path)
  useInsertionEffect(() => arrival.shown(path))
  useEffect(listeners.notify)
  return null
}

function mountNext({ arrival, listeners, watch }: Watchers): () => void {
  const stopClicks = arrival.watchClicks()
  const unmount = mountRouter({
    navigate(link, mode) {
      // Next follows a native call, unless the state is a copy of its own.
      history[`${mode}State`](null, '', link)
      return true
    },
    // Following cancels a navigation under way, of which Next gives no sign. It shows the app only the search,
    // so it needs to hear of nothing else.
    holds: (link, routersLink) => new URL(link).search === new URL(routersLink).search,
    allowsNativePush: true,
    echoesByPush: true,
    subscribe: listeners.subscribe,
    watch,
    // What comes from neither a link nor the router's methods is an action's redirect.
    unannounced: 'form',
    linkToRender: (isFirstRender) => (isFirstRender ? arrival.link() : undefined),
  })
  return stopAll(stopClicks, unmount)
}

/**
 * Makes every store write through Next's App Router. Render it once, in the root layout.
 *
 * @example
 * const Layout = ({ children }: { children: React.ReactNode }) => (
 *   <html lang="en"><body><HashParamsProvider>{children}</HashParamsProvider></body></html>
 * )
 */
export function HashParamsProvider({ adopt, children }: RouterProviderProps): ReactElement {
  const [watchers] = useState<Watchers>(() => ({
    arrival: createArrival(),
    listeners: createListeners(),
    watch: watchAppRouter(),
  }))
  useEffect(() => {
    // Next begins to follow native calls in an effect of its own, which runs after this one.
    let isWanted = true
    let unmount: (() => void) | undefined
    queueMicrotask(() => {
      if (isWanted) unmount = mountNext(watchers)
    })
    return () => {
      isWanted = false
      unmount?.()
    }
  }, [watchers])
  useAdoption(adopt)
  // Suspended by itself, so that static pages stay static.
  const watcher = createElement(Suspense, null, createElement(RouteWatcher, watchers))
  return createElement(Fragment, null, watcher, children)
}
