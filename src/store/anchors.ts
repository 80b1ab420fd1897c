import { percentDecode } from '../core/decode.js'
import { split } from '../core/link.js'
import { isRoute, keepParameters } from './anchor-clicks.js'
import { jump, markQuietly } from './native-jump.js'
import { navigationApi, windowAdapter } from './window-adapter.js'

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

/**
 * Makes anchors and parameters work together: `#id?a=b` scrolls to `id` and matches `:target`, and a click on
 * `#other` keeps the parameters. Returns the way to stop.
 *
 * @example
 * const stop = followAnchors()
 */
export function followAnchors(): () => void {
  if (!globalThis.window) return () => {}
  const stop = new AbortController()
  const { signal } = stop
  const observer = new MutationObserver(() => follow())
  let followed: string | undefined
  let shouldScroll = false
  let traversed = false
  let clicking = false
  let timer: ReturnType<typeof setTimeout> | undefined

  const follow = (): void => {
    observer.disconnect()
    const { prefix, query } = split(location)
    if (!prefix || isRoute(prefix) || signal.aborted) return
    const element = anchorElement(prefix)
    if (!element && !/^top$/i.test(prefix)) {
      observer.observe(document, { childList: true, subtree: true, attributeFilter: ['id', 'name'] })
      return
    }
    // Without parameters the browser has made the jump itself, unless the element came late.
    const wasNative = query === null && (element?.matches(':target') ?? true)
    if (shouldScroll && !wasNative) jump(location.href, 'replace')
    else if (element) markQuietly(element)
    shouldScroll = false
  }

  const onAddress = (): void => {
    const { base, prefix } = split(windowAdapter.read())
    // Going Back, the browser restores the reader's position itself.
    if (followed !== `${base}#${prefix ?? ''}`)
      shouldScroll = !clicking && !(traversed && history.scrollRestoration === 'auto')
    followed = `${base}#${prefix ?? ''}`
    clearTimeout(timer)
    // After the browser has finished this navigation, and after a router has rendered it.
    if (windowAdapter.read() === location.href) timer = setTimeout(follow, traversed ? 50 : 0)
  }

  const start = (): void => {
    const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
    traversed = arrival?.type !== 'navigate' && scrollY > 0
    onAddress()
    const noteKind = (event: Event): void => {
      traversed = (event as { navigationType?: string }).navigationType === 'traverse'
    }
    navigationApi()?.addEventListener('navigate', noteKind, { signal })
    signal.addEventListener('abort', windowAdapter.subscribe(onAddress))
    // Once the reader has begun to use the page, a late element must not pull it away.
    for (const type of ['wheel', 'touchmove', 'keydown', 'pointerdown']) {
      addEventListener(type, () => (shouldScroll = false), { signal, passive: true })
    }
  }

  const onClick = (event: MouseEvent): void => {
    clicking = true
    keepParameters(event)
    clicking = false
  }

  addEventListener('click', onClick, { signal })
  // A jump during loading scrolls, but the browser clears `:target` again at the end of it.
  if (document.readyState === 'complete') start()
  else addEventListener('load', start, { signal })
  return () => {
    stop.abort()
    observer.disconnect()
  }
}
