import { usePathname, useSearchParams } from 'next/navigation.js'
import {
  createElement,
  Fragment,
  type ReactElement,
  type ReactNode,
  Suspense,
  useEffect,
  useInsertionEffect,
  useState,
} from 'react'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { createListeners, type Listeners, stopAll } from '../../store/listeners.js'
import { type TransitionProbe, useTransitionProbe } from '../react/transition-probe.js'
import { type Arrival, createArrival } from './arrival.js'

interface Bridge {
  arrival: Arrival
  listeners: Listeners
}

function RouteWatcher({ arrival, listeners }: Bridge): null {
  const path = usePathname()
  // A new object after every navigation, also one that changes only the fragment.
  useSearchParams()
  arrival.rendering(path)
  useInsertionEffect(() => arrival.shown(path))
  useEffect(listeners.notify)
  return null
}

function mountNext({ arrival, listeners }: Bridge, probe: TransitionProbe): () => void {
  const stopClicks = arrival.watchClicks()
  const unmount = mountRouter({
    navigate(link, mode) {
      // Next follows a native call, unless the state is a copy of its own.
      history[`${mode}State`](null, '', link)
      return true
    },
    subscribe: (listener) => stopAll(listeners.subscribe(listener), probe.subscribe(listener)),
    // A native call cancels a navigation under way, and Next has no other sign of one.
    catchUp: probe.catchUp,
    isBusy: probe.isPending,
    allowsNativePush: true,
    linkToRender: (isFirstRender) => (isFirstRender ? arrival.link() : undefined),
  })
  return stopAll(stopClicks, unmount)
}

function RouterBridge({ bridge }: { bridge: Bridge }): null {
  const probe = useTransitionProbe()
  useEffect(() => {
    // Next begins to follow native calls in an effect of its own, which runs after this one.
    const mounted = Promise.resolve().then(() => mountNext(bridge, probe))
    return () => void mounted.then((unmount) => unmount())
  }, [bridge, probe])
  return null
}

/**
 * Makes every store write through Next's App Router. Render it once, in the root layout.
 *
 * @example
 * const Layout = ({ children }: { children: React.ReactNode }) => (
 *   <html lang="en"><body><HashParamsProvider>{children}</HashParamsProvider></body></html>
 * )
 */
export function HashParamsProvider({ children }: { children?: ReactNode }): ReactElement {
  const [bridge] = useState<Bridge>(() => ({ arrival: createArrival(), listeners: createListeners() }))
  // Suspended by itself, so that static pages stay static.
  const watcher = createElement(Suspense, null, createElement(RouteWatcher, bridge))
  return createElement(Fragment, null, watcher, createElement(RouterBridge, { bridge }), children)
}
