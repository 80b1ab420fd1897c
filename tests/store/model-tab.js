// A browser tab and a router in plain objects, for the model of the bridge. Time is Vitest's.
import { createListeners } from '../../dist/store/listeners.js'

export const clock = {
  now: () => performance.now(),
  after(delay, work) {
    const timer = setTimeout(work, delay)
    return () => clearTimeout(timer)
  },
}

/** Like Safari, it throws at the call that passes its limit. */
export function createTab(link, limit = { calls: 100, period: 10_000 }) {
  const listeners = createListeners()
  const entries = [{ link }]
  const calls = []
  let index = 0
  let watcher

  function writeUnseen(next, mode) {
    if (calls.filter((at) => at > clock.now() - limit.period).length >= limit.calls) {
      tab.refusals++
      throw new DOMException('Too many calls', 'SecurityError')
    }
    calls.push(clock.now())
    if (mode === 'push') entries.splice(++index, Infinity, { link: next })
    else entries[index].link = next
  }

  const tab = {
    entries,
    calls,
    limit,
    refusals: 0,
    writeUnseen,
    address: () => entries[index].link,
    read: () => entries[index].link,
    entry: () => entries[index],
    subscribe: listeners.subscribe,
    isInClick: () => false,
    rememberScroll: () => () => {},
    watch(next) {
      watcher = next
      return () => (watcher = undefined)
    },
    /** A router's `pushState` or `replaceState`. */
    call(next, mode) {
      const make = (chosen, chosenMode = mode) => writeUnseen(chosen, chosenMode)
      if (watcher) watcher.onCall({ link: next, mode, hasNewState: true, make })
      else make(next)
    },
    click: (to) => watcher?.onLinkClick(to),
    submit: () => watcher?.onSubmit(),
    canGoBack: () => index > 0,
    back: () => tab.go(-1),
    go(delta) {
      index += delta
      watcher?.onTraversal()
      listeners.notify()
    },
    /** What serves the page before a router does. */
    write(next, mode) {
      writeUnseen(next, mode)
      return true
    },
  }
  return tab
}

/**
 * A router with its own copy of the address. A navigation, ours too, cancels the one under way and erases the
 * last form's result, and `harm` lists each time that ours did. `callsPerWrite` is 2 for one that repeats
 * its call, as Next does, and `lag` is how long our navigation takes.
 */
export function createRouter(tab, { callsPerWrite = 1, lag = 0, echoesByPush = false } = {}) {
  const listeners = createListeners()
  let pending
  let announce

  function begin(link, mode, delay, { isOurs, onArrival }) {
    pending?.cancel()
    return new Promise((resolve) => {
      const arrive = () => {
        pending = undefined
        router.copy = link
        router.hasResult = false
        tab.call(link, mode)
        if (callsPerWrite === 2) tab.call(link, 'replace')
        onArrival?.()
        queueMicrotask(listeners.notify)
        resolve()
      }
      if (!delay) return arrive()
      const timer = setTimeout(arrive, delay)
      pending = { isOurs, cancel: () => resolve(clearTimeout(timer)) }
      if (!isOurs) listeners.notify()
    })
  }

  const router = {
    copy: tab.address(),
    harm: [],
    hasResult: false,
    isBlocking: false,
    allowsNativePush: true,
    echoesByPush,
    subscribe: listeners.subscribe,
    notify: listeners.notify,
    isMoving: () => Boolean(pending),
    isBusy: () => Boolean(pending && !pending.isOurs),
    holds: () => router.isBusy() || router.hasResult,
    watch(listener) {
      announce = listener
      return () => (announce = undefined)
    },
    async navigate(link, mode) {
      if (router.isBlocking) return false
      if (router.holds()) router.harm.push(link)
      await begin(link, mode, lag, { isOurs: true })
      return true
    },
    /** The app's own navigation. Without a cause it is left to the tab to announce. */
    go(link, { cause, mode = 'push', delay = 0, onArrival } = {}) {
      if (cause) announce?.(cause)
      return begin(link, mode, delay, { onArrival })
    },
    refresh: () => tab.call(router.copy, echoesByPush && router.copy !== tab.address() ? 'push' : 'replace'),
    followBack() {
      pending?.cancel()
      pending = undefined
      router.copy = tab.address()
      router.hasResult = false
      listeners.notify()
    },
  }
  return router
}
