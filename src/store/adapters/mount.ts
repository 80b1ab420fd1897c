import type { Adapter } from '../adapter.js'
import { mounted, pageListeners, unrouted } from './page.js'

/** A router that starts late has its own copy of the address, from before what was written in the meantime. */
function repeatEarlierWrites(adapter: Adapter): void {
  const { from, to } = unrouted
  if (to && [from, to].includes(location.href)) adapter.writeNow?.(to, 'replace')
  unrouted.from = unrouted.to = undefined
}

/** Lets `adapter` serve all that was given none, and returns the way to stop. A server shares nothing. */
export function mount(adapter: Adapter): () => void {
  if (!globalThis.window) return () => {}
  const stop = adapter.subscribe(pageListeners.notify)
  mounted.push(adapter)
  repeatEarlierWrites(adapter)
  // Later, since React may be in the middle of a commit.
  queueMicrotask(pageListeners.notify)
  return () => {
    stop()
    mounted.splice(mounted.lastIndexOf(adapter), 1)
    queueMicrotask(pageListeners.notify)
  }
}
