import type { HistoryMode } from '../../adapter.js'
import { clickedLink } from '../../anchors/clicks.js'
import { stopAll } from '../../listeners.js'
import { navigationApi, windowAdapter } from '../window.js'
import { wrapMethod } from '../wrap-method.js'
import type { Clock, HistoryWatcher, TabHistory } from './surroundings.js'

export const browserClock: Clock = {
  now: () => performance.now(),
  after(delay, work) {
    const timer = setTimeout(work, delay)
    return () => clearTimeout(timer)
  },
}

/** No event shows a history call before it is made, and older browsers have none for after it. */
const watchCalls = (mode: HistoryMode, watcher: HistoryWatcher): (() => void) =>
  wrapMethod(history, `${mode}State`, (original, ...[state, unused, url]) => {
    const link = new URL(url ?? location.href, document.baseURI).href
    watcher.onCall({
      link,
      mode,
      hasNewState: state !== null && state !== undefined && state !== history.state,
      make: (chosen, chosenMode = mode) =>
        chosenMode === mode
          ? original(state, unused, chosen === link ? url : chosen)
          : History.prototype[`${chosenMode}State`].call(history, state, unused, chosen),
    })
  })

function watch(watcher: HistoryWatcher): () => void {
  const stop = new AbortController()
  const options = { capture: true, signal: stop.signal }
  const onClick = (event: MouseEvent): void => {
    const link = clickedLink(event)
    if (link) watcher.onLinkClick(link)
  }
  addEventListener('click', onClick, options)
  addEventListener('submit', watcher.onSubmit, options)
  addEventListener('popstate', (event) => event.isTrusted && watcher.onTraversal(), options)
  // Chromium calls the window's listeners in the order of their adding, so a router's come first. This comes before them.
  const onEntry = (event: Event & { navigationType?: string }): unknown =>
    event.navigationType === 'traverse' && watcher.onTraversal()
  navigationApi()?.addEventListener('currententrychange', onEntry, options)
  return stopAll(() => stop.abort(), watchCalls('push', watcher), watchCalls('replace', watcher))
}

export const browserHistory = (): TabHistory => ({
  address: () => globalThis.location?.href ?? '',
  read: windowAdapter.read,
  entry: windowAdapter.entry,
  subscribe: windowAdapter.subscribe,
  watch,
  // Not through `history`, whose methods some routers wrap.
  writeUnseen: (link, mode) => History.prototype[`${mode}State`].call(history, history.state, '', link),
  limit: {
    calls: globalThis.navigator?.vendor?.startsWith('Apple') ? 100 : 200,
    // Older Safaris count over 30 seconds, and none of them has `navigation`.
    period: navigationApi() ? 10_000 : 30_000,
  },
  isInClick: () => window.event?.type === 'click',
  rememberScroll() {
    const place: ScrollToOptions = { left: scrollX, top: scrollY, behavior: 'instant' }
    return () => scrollTo(place)
  },
})
