// All that hpurl relies on in SvelteKit outside its public interface. `goto` runs `beforeNavigate` and erases a
// form's result, and shallow routing leaves `page.url` behind.
// tests/integration/routers/sveltekit.test.js fails when any of it changes.
import type { HistoryMode } from '../../store/adapter.js'

/** SvelteKit takes a `popstate` with no state for an address that the user has edited, and only updates `page.url`. */
const updatePageUrl = (): unknown => dispatchEvent(new PopStateEvent('popstate'))

export function navigateQuietly(link: string, mode: HistoryMode): true {
  history[`${mode}State`](history.state, '', link)
  updatePageUrl()
  return true
}

/** SvelteKit ignores Back and Forward between entries that have one state. Returns the way to stop. */
export function followTraversals(isNavigating: () => boolean): () => void {
  const stop = new AbortController()
  const later = (): unknown => setTimeout(() => isNavigating() || updatePageUrl())
  addEventListener('popstate', (event) => event.isTrusted && later(), stop)
  return () => stop.abort()
}
