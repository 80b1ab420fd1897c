// All that hpurl uses of TanStack Router outside its public interface. `navigate` would build the link anew, and
// turn `tag=a&tag=b` into JSON. tests/integration/routers/internals.test.js fails when any of it changes.
import type { AnyRouter } from '@tanstack/react-router'
import type { HistoryMode } from '../../store/adapter.js'

export const currentPath = (router: AnyRouter): string => router.latestLocation.pathname

/** Gives `href` to the address at once, and resolves when the router has followed. */
export function commit(router: AnyRouter, href: string, mode: HistoryMode): Promise<void> {
  const followed = router.commitLocation({
    ...router.latestLocation,
    maskedLocation: undefined,
    href,
    publicHref: href,
    replace: mode === 'replace',
    resetScroll: false,
    hashScrollIntoView: false,
    viewTransition: false,
    ignoreBlocker: true,
  })
  router.history.flush()
  return followed
}
