// All that hpurl uses of Next's App Router outside its public interface. `useRouter` hands out copies of the
// router's methods, so only the object behind it shows the app's calls.
// tests/integration/routers/next.test.js fails when any of it changes.
import type { Announce } from '../../store/adapters/router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { isSearchAlone } from '../../store/links.js'

type Navigate = (href: string, options?: unknown) => void

/**
 * Returns a router's `watch`. It has to be called before the app's components render, and its wrappers stay,
 * since the copies do.
 */
export function watchAppRouter(): (announce: Announce) => () => void {
  const router = (globalThis as { next?: { router?: Record<'push' | 'replace', Navigate> } }).next?.router
  let listener: Announce | undefined
  for (const mode of ['push', 'replace'] as const) {
    if (!router) break
    wrapMethod(router, mode, (navigate, href, options) => {
      if (isSearchAlone(href)) listener?.('search')
      else listener?.('link', new URL(href, location.href).href)
      return navigate(href, options)
    })
  }
  return (announce) => {
    listener = announce
    return () => {
      listener = undefined
    }
  }
}
