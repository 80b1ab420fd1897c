import { percentDecode } from '../../core/decode.js'
import { split } from '../../core/link.js'
import type { Adapter } from '../adapter.js'
import { hasRouter } from '../adapters/page.js'
import { anchorOf, isRoute } from '../links.js'
import { jump, markQuietly, moveTo } from './jump.js'
import { watchTraversals } from './traversals.js'

/** Time for the browser to put the reader back, after Back or a reload. */
const RESTORE_TIME = 50

/** HTML Standard, "find a potential indicated element", for the raw and then the decoded text. */
function anchorElement(prefix: string): Element | undefined {
  for (const name of [prefix, percentDecode(prefix)]) {
    const element =
      document.getElementById(name) ??
      [...document.getElementsByName(name)].find((named) => named.localName === 'a')
    if (element) return element
  }
  return undefined
}

/** Scrolls to the anchor of each new address. Returns the way to say that a link needs no scrolling. */
export function scrollToAnchors(adapter: Adapter, signal: AbortSignal): (link: string) => void {
  const observer = new MutationObserver(() => follow())
  let followed: string | undefined
  let shouldScroll = false
  let timer: ReturnType<typeof setTimeout> | undefined

  const follow = (): void => {
    observer.disconnect()
    const { prefix, query } = split(adapter.read())
    if (!prefix || isRoute(prefix) || signal.aborted) return
    const element = anchorElement(prefix)
    if (!element && !/^top$/i.test(prefix)) {
      observer.observe(document, { childList: true, subtree: true, attributeFilter: ['id', 'name'] })
      return
    }
    // Without parameters the browser has made the jump itself, unless the element came late.
    const wasNative = query === null && (element?.matches(':target') ?? true)
    if (hasRouter(adapter)) {
      if (shouldScroll && query !== null) moveTo(element)
    } else if (shouldScroll && !wasNative) jump(location.href, 'replace')
    else if (element) markQuietly(element)
    shouldScroll = false
  }

  const start = (): void => {
    const wasTraversal = watchTraversals(signal)
    const onAddress = (): void => {
      const isRestored = wasTraversal() && (history.scrollRestoration === 'auto' || hasRouter(adapter))
      if (followed !== anchorOf(adapter.read())) shouldScroll = !isRestored
      followed = anchorOf(adapter.read())
      clearTimeout(timer)
      // After the browser has finished this navigation, and after a router has rendered it.
      timer = setTimeout(follow, isRestored ? RESTORE_TIME : 0)
    }
    onAddress()
    signal.addEventListener('abort', adapter.subscribe(onAddress))
    // Once the reader has begun to use the page, a late element must not pull it away.
    for (const type of ['wheel', 'touchmove', 'keydown', 'pointerdown']) {
      addEventListener(type, () => (shouldScroll = false), { signal, passive: true })
    }
  }

  // A jump during loading scrolls, but the browser clears `:target` again at the end of it.
  if (document.readyState === 'complete') start()
  else addEventListener('load', start, { signal })
  signal.addEventListener('abort', () => observer.disconnect())
  return (link) => {
    followed = anchorOf(link)
    shouldScroll = false
  }
}
