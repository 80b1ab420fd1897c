import { HpurlError } from '../../base/error.js'
import type { Adapter } from '../adapter.js'

interface NavigationApi extends EventTarget {
  currentEntry: { key: string } | null
}

export const navigationApi = (): NavigationApi | undefined =>
  (globalThis as { navigation?: NavigationApi }).navigation

/** Below the 100 writes in 30 seconds of an older Safari, which is among the browsers without `navigation`. */
const SLOW_INTERVAL = 350

export interface WindowAdapter extends Adapter {
  /** While the address is on its way to an anchor by way of `actual`, stores see `shown`. */
  detour?: { actual: string; shown: string } | undefined
  entry(): unknown
}

function createWindowAdapter(): WindowAdapter {
  let traversals = 0
  const detoured = (): string | false => adapter.detour?.actual === location.href && adapter.detour.shown

  const adapter: WindowAdapter = {
    read: () => (globalThis.window ? detoured() || location.href : ''),
    write(link, mode) {
      if (!globalThis.window) throw new HpurlError('UNAVAILABLE', 'No window; pass an adapter')
      try {
        history[`${mode}State`](history.state, '', link)
      } catch {
        // Past their rate limits Firefox and Safari throw, and Chromium does nothing.
      }
      return location.href === link
    },
    subscribe(listener) {
      const stop = new AbortController()
      const onPop = (event: Event): void => {
        if (event.isTrusted && !detoured()) traversals++
        listener()
      }
      // Every move within a page fires `popstate`, a pasted address too. Other scripts' writes show only in
      // `navigation`, and Next makes those inside a commit, where React forbids an update.
      globalThis.window?.addEventListener('popstate', onPop, stop)
      navigationApi()?.addEventListener('currententrychange', () => queueMicrotask(listener), stop)
      return () => stop.abort()
    },
    entry: () => navigationApi()?.currentEntry?.key ?? traversals + adapter.read(),
    get interval() {
      return navigationApi() ? undefined : SLOW_INTERVAL
    },
  }
  return adapter
}

export const windowAdapter = /* @__PURE__ */ createWindowAdapter()
