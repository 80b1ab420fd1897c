import type { HistoryMode } from '../../adapter.js'

export interface Clock {
  /** In milliseconds. */
  now(): number
  /** Runs `work` after `delay` milliseconds, and returns the way to cancel that. */
  after(delay: number, work: () => void): () => void
}

/** A call of `pushState` or `replaceState` that has not been made yet. */
export interface HistoryCall {
  link: string
  mode: HistoryMode
  /** Routers pass a new state. Other scripts pass none, or the one that is there. */
  hasNewState: boolean
  /** Makes the call, with this link and in this mode. Throws as the browser does. */
  make(link: string, mode?: HistoryMode): void
}

export interface HistoryWatcher {
  /** Has to make the call. */
  onCall(call: HistoryCall): void
  /** The browser has moved by itself: Back, Forward, an anchor or a pasted address. */
  onTraversal(): void
  onLinkClick(link: string): void
  onSubmit(): void
}

/** What a bridge needs of a browser tab. */
export interface TabHistory {
  /** The link in the address bar. */
  address(): string
  /** The link for stores: the address, unless that is on a detour. */
  read(): string
  entry(): unknown
  /** Changes the address and keeps the entry's state. Neither routers nor watchers see the call. */
  writeUnseen(link: string, mode: HistoryMode): void
  subscribe(listener: () => void): () => void
  watch(watcher: HistoryWatcher): () => void
  /** The browser allows so many history calls in so many milliseconds. */
  limit: { calls: number; period: number }
  /** Whether a click is being handled. */
  isInClick(): boolean
  /** Returns the way to scroll back to here. */
  rememberScroll(): () => void
}

export const isRateLimit = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'SecurityError'
