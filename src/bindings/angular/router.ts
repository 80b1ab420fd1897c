import type { Location } from '@angular/common'
import { untracked } from '@angular/core'
import { type Router as AngularRouter, EventType, type NavigationExtras } from '@angular/router'
import { type Cause, fragmentOf, type RouterDriver } from '../../store/adapters/router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { stopAll } from '../../store/listeners.js'

/** The `info` of our navigations. */
const OURS = 'hpurl'

const isEnd = (type: EventType): boolean =>
  type === EventType.NavigationEnd ||
  type === EventType.NavigationCancel ||
  type === EventType.NavigationError ||
  type === EventType.NavigationSkipped

function causeOf(isHashMode: boolean, commands: readonly unknown[], extras: NavigationExtras = {}): Cause {
  if (extras.preserveFragment && !isHashMode) return 'carry'
  return commands.length === 0 && extras.queryParams && extras.fragment === undefined ? 'search' : 'unknown'
}

export function routerOf(router: AngularRouter, location: Location, isHashMode: boolean): RouterDriver {
  const navigation = () => untracked(router.currentNavigation)
  const isApps = (): boolean => navigation() !== null && navigation()?.extras.info !== OURS
  /** Angular begins to follow Back only after a timer. */
  let isTraversing = false

  /** The link as the router has it: with no origin and no base path. */
  function urlOf(link: string): string {
    if (isHashMode) return fragmentOf(link) || '/'
    const path = location.normalize(link.slice(window.location.origin.length).replace(/[?#].*/s, ''))
    return (path || '/') + (/[?#].*/s.exec(link)?.[0] ?? '')
  }

  const watch: RouterDriver['watch'] = (announce) => {
    let cause: Cause = 'unknown'
    const traversals = location.subscribe(({ type }) => {
      if (type === 'popstate') isTraversing = true
    })
    const starts = router.events.subscribe(({ type }) => {
      if (type === EventType.NavigationStart || isEnd(type)) isTraversing = false
      if (type === EventType.NavigationStart && isApps() && navigation()?.trigger === 'imperative')
        announce(cause)
    })
    return stopAll(
      () => traversals.unsubscribe(),
      () => starts.unsubscribe(),
      // No event tells a call for a query alone from a call for the bare page.
      wrapMethod(router, 'navigate', (navigate, commands, extras) => {
        cause = causeOf(isHashMode, commands, extras)
        try {
          return navigate(commands, extras)
        } finally {
          cause = 'unknown'
        }
      }),
    )
  }

  return {
    isHashMode,
    watch,
    async navigate(link, mode) {
      const url = urlOf(link)
      // Angular replaces the entry when a navigation only drops the fragment. An empty one makes it push.
      const isMistaken = mode === 'push' && !isHashMode && location.isCurrentPathEqualTo(url)
      const { state } = untracked(router.lastSuccessfulNavigation)?.extras ?? {}
      const extras = { info: OURS, state, scroll: 'manual' } as const
      if (isMistaken && !(await router.navigateByUrl(`${url}#`, extras))) return false
      const isShown = await router.navigateByUrl(url, {
        ...extras,
        replaceUrl: isMistaken || mode === 'replace',
      })
      // The router skips a navigation to where it already is.
      return isShown || router.url === url
    },
    subscribe(listener) {
      // The router lets go of a navigation just after its last event.
      const ends = router.events.subscribe(({ type }) => isEnd(type) && queueMicrotask(listener))
      return () => ends.unsubscribe()
    },
    isBusy: () => !router.navigated || isTraversing || isApps(),
    routerLink: (link) => (isHashMode || link.includes('#') ? urlOf(link) : `${urlOf(link)}#?`),
  }
}
