import { HpurlError } from '../base/error.js'
import type { Adapter } from './adapter.js'

interface NavigationApi extends EventTarget {
  currentEntry: { key: string } | null
}

export const navigationApi = (): NavigationApi | undefined =>
  (globalThis as { navigation?: NavigationApi }).navigation

let disguise: string | undefined
let traversals = 0

/** Stores see `link` while `work` takes the address on a detour. */
export function showing(link: string, work: () => void): void {
  disguise = link
  try {
    work()
  } finally {
    disguise = undefined
  }
}

const read = (): string => disguise ?? (globalThis.window ? location.href : '')

export const windowAdapter: Adapter & { write(...args: Parameters<Adapter['write']>): boolean } = {
  read,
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
    const hear = (event: Event): void => {
      if (event.type === 'popstate' && !disguise) traversals++
      listener()
    }
    // Every move within a page fires `popstate`, a pasted address too. Other scripts' writes show only in `navigation`.
    globalThis.addEventListener?.('popstate', hear)
    navigationApi()?.addEventListener('currententrychange', hear)
    return () => {
      globalThis.removeEventListener?.('popstate', hear)
      navigationApi()?.removeEventListener('currententrychange', hear)
    }
  },
  entry: () => navigationApi()?.currentEntry?.key ?? traversals + read(),
}
