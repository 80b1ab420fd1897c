import type { Adapter, HistoryMode } from './adapter.js'
import { applyEdits, type Edits, type KeyedEdit } from './edits.js'
import { routeOf } from './links.js'
import { createListeners, stopAll } from './listeners.js'

/** Below the 100 writes in 10 seconds that Safari allows. Other browsers allow more. */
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
  link(more?: KeyedEdit[]): string
  queue(more: KeyedEdit[], options?: WriteOptions): Promise<boolean>
  /**
   * Writes what is pending without waiting for its turn, and tells the listeners. With `overtakes` it does not
   * wait for a write that is under way either.
   */
  writeNow(mode?: HistoryMode, overtakes?: boolean): Promise<void>
  /** Gives up what is pending. */
  drop(): void
  subscribe(listener: () => void): () => void
}

/** A call of `queue` that has no answer yet. */
interface Caller {
  mode: HistoryMode | undefined
  /** Takes whether it was written, or a rejected promise with the reason. */
  answer(outcome: boolean | Promise<never>): void
}

function createAddress(adapter: Adapter): Address {
  const listeners = createListeners()
  const waiting = new Set<Caller>()
  let edits: Edits = new Map()
  let timer: ReturnType<typeof setTimeout> | undefined
  let isDue = false
  /** When the last debounced change has waited long enough. */
  let quietAt = 0
  let writesUnderWay = 0
  let notBefore = 0
  // Where the user was when the edits were made.
  let entry: unknown
  let route: string | undefined

  const currentEntry = (): unknown => adapter.entry?.() ?? adapter.read()

  /** Answers these callers, and keeps the edits that came after theirs. */
  const settle = (outcome: boolean | Promise<never>, done = edits, callers = [...waiting]): void => {
    edits = new Map([...edits].filter(([key, edit]) => done.get(key) !== edit))
    for (const caller of callers) if (waiting.delete(caller)) caller.answer(outcome)
    if (!waiting.size) globalThis.removeEventListener?.('beforeunload', beforeUnload)
  }

  /** Edits belong to the entry that they were made in. Our own write may be what changed the entry. */
  const hasMoved = (): boolean =>
    route !== routeOf(adapter.read()) || (!writesUnderWay && entry !== currentEntry())

  const pending = (): Edits => {
    if (waiting.size && hasMoved()) settle(false)
    return edits
  }

  const schedule = (): void => {
    clearTimeout(timer)
    const delay = Math.max(quietAt, notBefore) - performance.now()
    if (delay > 0) timer = setTimeout(() => flush(adapter.write), delay)
    else queueMicrotask(() => flush(adapter.write))
  }

  const flush = async (write: Adapter['write'], mode?: HistoryMode, overtakes?: boolean): Promise<void> => {
    clearTimeout(timer)
    isDue = false
    const batch = pending()
    const callers = [...waiting]
    if ((writesUnderWay && !overtakes) || !waiting.size) return listeners.notify()
    writesUnderWay++
    try {
      const link = applyEdits(adapter.read(), batch, true)
      let written: boolean | Promise<boolean> = link === adapter.read()
      if (!written) {
        mode ??= callers.some((caller) => caller.mode === 'push') ? 'push' : 'replace'
        written = write.call(adapter, link, mode)
        // Only a promise is awaited, so that a write to the window is over when this returns.
        if (written instanceof Promise) written = await written
        notBefore = performance.now() + (written ? (adapter.interval ?? INTERVAL) : RETRY_DELAY)
      }
      if (written) {
        settle(true, batch, callers)
        entry = currentEntry()
      }
    } catch (error) {
      settle(Promise.reject(error), batch, callers)
    }
    writesUnderWay--
    pending()
    if (waiting.size) schedule()
    listeners.notify()
  }

  const writeNow: Address['writeNow'] = (...how) => flush(adapter.writeNow ?? adapter.write, ...how)

  /** Listens only while edits wait, since a listener can keep a page from the back-forward cache. */
  const beforeUnload = (): unknown => writeNow('replace', true)

  return {
    pending,
    link: (more = []) => applyEdits(adapter.read(), new Map([...pending(), ...more]), true),
    writeNow,
    drop: () => settle(false),
    queue(more, options) {
      const next = new Map([...pending(), ...more])
      // Throws for a link past the limit while nothing has changed yet.
      applyEdits(adapter.read(), next)
      edits = next
      entry = currentEntry()
      route = routeOf(adapter.read())
      // A debounced change does not hold back one that is already due.
      if (!isDue) {
        quietAt = performance.now() + (options?.debounce ?? 0)
        schedule()
      }
      isDue ||= !options?.debounce
      const written = new Promise<boolean>((answer) => waiting.add({ mode: options?.history, answer }))
      globalThis.addEventListener?.('beforeunload', beforeUnload)
      listeners.notify()
      return written
    },
    subscribe: (listener) => stopAll(adapter.subscribe(listener), listeners.subscribe(listener)),
  }
}

const addresses = new WeakMap<Adapter, Address>()

export function addressOf(adapter: Adapter): Address {
  if (!addresses.has(adapter)) addresses.set(adapter, createAddress(adapter))
  return addresses.get(adapter) as Address
}
