import { navigationApi } from '../adapters/window.js'
import { anchorOf } from '../links.js'

/** Tells whether the last move was Back, Forward or a reload, where the reader's position is restored. */
export function watchTraversals(signal: AbortSignal): () => boolean {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  let traversedTo = arrival?.type !== 'navigate' && scrollY > 0 ? anchorOf(location.href) : undefined
  const onNavigate = (event: Event): void => {
    const { navigationType, destination } = event as Event & {
      navigationType: string
      destination: { url: string }
    }
    if (navigationType === 'traverse') traversedTo = anchorOf(destination.url)
    else if (anchorOf(destination.url) !== traversedTo) traversedTo = undefined
  }
  // A new fragment fires `popstate` too, but never with a state.
  const onPop = ({ state }: PopStateEvent): void => {
    traversedTo = state === null ? undefined : anchorOf(location.href)
  }
  const api = navigationApi()
  if (api) api.addEventListener('navigate', onNavigate, { signal })
  else {
    addEventListener('popstate', onPop, { signal })
    addEventListener('click', () => (traversedTo = undefined), { signal, capture: true })
  }
  return () => traversedTo === anchorOf(location.href)
}
