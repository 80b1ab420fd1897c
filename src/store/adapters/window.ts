import { HpurlError } from '../../base/error.js'
import type { Adapter, HistoryMode } from '../adapter.js'

interface NavigationApi extends EventTarget {
  currentEntry: { key: string } | null
}

export const navigationApi = (): NavigationApi | undefined =>
  (globalThis as { navigation?: NavigationApi }).navigation

/** Below the 100 writes in 30 seconds of an older Safari, which is among the browsers without `navigation`. */
const SLOW_INTERVAL = 350

/** While the address is on a detour by way of `actual`, stores see `shown`. */
export const detour: { actual?: string | undefined; shown?: string } = {}

let traversals = 0

function read(): string {
  if (!globalThis.window) return ''
  return location.href === detour.actual ? (detour.shown as string) : location.href
}

function write(link: string, mode: HistoryMode): boolean {
  if (!globalThis.window) throw new HpurlError('UNAVAILABLE', 'No window; pass an adapter')
  try {
    history[`${mode}State`](history.state, '', link)
  } catch {
    // Past their rate limits Firefox and Safari throw, and Chromium does nothing.
  }
  return location.href === link
}

function subscribe(listener: () => void): () => void {
  const stop = new AbortController()
  const onPop = (): void => {
    if (location.href !== detour.actual) traversals++
    listener()
  }
  // Every move within a page fires `popstate`, a pasted address too. Other scripts' writes show only in
  // `navigation`, and Next makes those inside a commit, where React forbids an update.
  globalThis.window?.addEventListener('popstate', onPop, stop)
  navigationApi()?.addEventListener('currententrychange', () => queueMicrotask(listener), stop)
  return () => stop.abort()
}

export const windowAdapter = {
  read,
  write,
  subscribe,
  entry: (): unknown => navigationApi()?.currentEntry?.key ?? traversals + read(),
  get interval(): number | undefined {
    return navigationApi() ? undefined : SLOW_INTERVAL
  },
} satisfies Adapter
