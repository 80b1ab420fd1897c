import { hrefOf, type Link } from '../../core/link.js'
import type { Adapter, HistoryMode } from '../adapter.js'
import { createListeners } from '../listeners.js'

/**
 * An adapter with a history of its own, which a test can drive as a user would.
 *
 * @example
 * const lastLink = (adapter: MemoryAdapter) => adapter.history.at(-1)
 */
export interface MemoryAdapter extends Adapter {
  /** Every entry's link, oldest first. */
  readonly history: readonly string[]
  /** Goes to a link, as pasting it would. */
  visit(link: Link): void
  back(): void
  forward(): void
}

/**
 * Keeps the link in memory, for tests and servers. Writes are not throttled.
 *
 * @example
 * const adapter = memoryAdapter('/shop#?page=2')
 * const store = createStore(defineParams({ page: integer() }), { adapter })
 * await store.set({ page: 3 })
 * adapter.read() // '/shop#?page=3'
 */
export function memoryAdapter(initial: Link = ''): MemoryAdapter {
  const history = [hrefOf(initial)]
  const listeners = createListeners()
  let index = 0
  let moves = 0

  const go = (step: number): void => {
    if (history[index + step] === undefined) return
    index += step
    if (step) moves++
    listeners.notify()
  }

  const write = (link: string, mode: HistoryMode): boolean => {
    if (mode === 'push') history.splice(index + 1, Infinity, link)
    else history[index] = link
    go(mode === 'push' ? 1 : 0)
    return true
  }

  return {
    history,
    interval: 0,
    onServer: true,
    read: () => history[index] as string,
    write,
    entry: () => moves,
    subscribe: listeners.subscribe,
    visit: (link) => write(hrefOf(link), 'push'),
    back: () => go(-1),
    forward: () => go(1),
  }
}
