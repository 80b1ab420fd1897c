import type { Adapter, HistoryMode } from './adapter.js'
import { applyEdits, type Change, type Edits } from './edits.js'

/** Below Safari's 100 writes in 10 seconds, the lowest of the browsers' limits. */
const INTERVAL = 120
const RETRY_DELAY = 1000

export interface WriteOptions {
  /** `'replace'` by default. `'push'` adds a history entry. */
  history?: HistoryMode | undefined
  /** Waits until this many milliseconds have passed without a change. State still changes at once. */
  debounce?: number | undefined
}

/** The queue of writes to one adapter. All stores on it share the queue, so none overwrites another. */
export interface Address {
  /** Edits that have not reached the adapter. A change gives a new map. */
  pending(): Edits
  /** The link as it will be, with these edits on top. */
  link(more?: Change[]): string
  queue(more: Change[], options?: WriteOptions): Promise<boolean>
  flush(mode?: HistoryMode): Promise<void>
  subscribe(listener: () => void): () => void
}

/** Written, dropped, or a rejected promise with the reason. */
type Outcome = boolean | Promise<never>

function createAddress(adapter: Adapter): Address {
  const listeners = new Set<() => void>()
  let edits: Edits = new Map()
  /** Each caller that has no answer yet, with the mode that it asked for. */
  const waiting = new Map<(outcome: Outcome) => void, HistoryMode | undefined>()
  let timer: ReturnType<typeof setTimeout> | undefined
  let isDue = false
  let writing = false
  let notBefore = 0
  // Where the user was when the edits were made.
  let entry: unknown
  let route: string | undefined

  const currentEntry = (): unknown => adapter.entry?.() ?? adapter.read()
  const currentRoute = (): string | undefined => /[^#]*(#[^?]+)?/.exec(adapter.read())?.[0]

  /** Answers these callers, and keeps the edits that came after theirs. */
  const settle = (outcome: Outcome, done = edits, callers = [...waiting]): void => {
    edits = new Map([...edits].filter(([key, edit]) => done.get(key) !== edit))
    for (const [resolve] of callers) if (waiting.delete(resolve)) resolve(outcome)
  }

  /** Edits belong to the entry that they were made in. */
  const pending = (): Edits => {
    if (waiting.size && (route !== currentRoute() || (!writing && entry !== currentEntry()))) settle(false)
    return edits
  }

  const notify = (): void => {
    for (const listener of listeners) {
      try {
        listener()
      } catch (error) {
        // Reported as an event listener's error is, without stopping the write or the other listeners.
        Promise.reject(error)
      }
    }
  }

  const schedule = (debounce = 0): void => {
    clearTimeout(timer)
    const delay = Math.max(debounce, notBefore - performance.now())
    if (delay > 0) timer = setTimeout(flush, delay)
    else queueMicrotask(flush)
  }

  const flush = async (mode?: HistoryMode): Promise<void> => {
    clearTimeout(timer)
    isDue = false
    const batch = pending()
    const callers = [...waiting]
    if (writing || !waiting.size) return notify()
    writing = true
    try {
      const link = applyEdits(adapter.read(), batch, true)
      let written: boolean | Promise<boolean> = link === adapter.read()
      if (!written) {
        mode ??= callers.some(([, asked]) => asked === 'push') ? 'push' : 'replace'
        written = adapter.write(link, mode)
        // Only a promise is awaited, so that a write to the window is over when `flush` returns.
        if (written instanceof Promise) written = await written
        notBefore = performance.now() + (written ? (adapter.interval ?? INTERVAL) : RETRY_DELAY)
      }
      if (written) settle(true, batch, callers)
    } catch (error) {
      settle(Promise.reject(error), batch, callers)
    }
    writing = false
    entry = currentEntry()
    if (waiting.size) schedule()
    notify()
  }

  return {
    pending,
    link: (more = []) => applyEdits(adapter.read(), new Map([...pending(), ...more]), true),
    flush,
    queue(more, options) {
      const next = new Map([...pending(), ...more])
      // Throws for a link past the limit while nothing has changed yet.
      applyEdits(adapter.read(), next)
      edits = next
      entry = currentEntry()
      route = currentRoute()
      // A debounced change does not hold back one that is already due.
      if (!isDue) schedule(options?.debounce)
      isDue ||= !options?.debounce
      const written = new Promise<boolean>((resolve) => waiting.set(resolve, options?.history))
      notify()
      return written
    },
    subscribe(listener) {
      const stop = adapter.subscribe(listener)
      listeners.add(listener)
      return () => {
        stop()
        listeners.delete(listener)
      }
    },
  }
}

const addresses = new WeakMap<Adapter, Address>()

export function addressOf(adapter: Adapter): Address {
  if (!addresses.get(adapter)) addresses.set(adapter, createAddress(adapter))
  return addresses.get(adapter) as Address
}
