import { HpurlError } from '../../base/error.js'
import { split } from '../../core/link.js'
import { entries } from '../../core/read.js'
import type { Adapter, HistoryMode } from '../adapter.js'
import { isRoute, routeOf, withinPage } from '../links.js'
import { stopAll } from '../listeners.js'
import { unrouted } from './page.js'
import { windowAdapter } from './window.js'

/** What an adapter needs of a router. Links are whole URLs. */
export interface Router {
  /** Whether the route is in the fragment. */
  isHashMode?: boolean
  /** Goes to a link on this page, with no loading, scrolling or focusing. Gives `false` if a blocker refused. */
  navigate(link: string, mode: HistoryMode): boolean | Promise<boolean>
  /** Calls `listener` when the router has shown a navigation, or has given one up. */
  subscribe(listener: () => void): () => void
  /** Whether a navigation is under way, which one of ours would cancel. */
  isBusy?(): boolean
  /** Resolves once `isBusy` knows of a navigation that began a moment ago. */
  catchUp?(): Promise<void>
  /** Whether an entry that repeats the current one's `history.state` leaves the router's books in order. */
  allowsNativePush?: boolean
  routerLink?(link: string): string
  linkToRender?: Adapter['linkToRender']
}

/** In hash mode the fragment is the router's path and query. */
export const fragmentOf = (link: string): string => link.slice(split(link).base.length + 1)

const sameParameters = (a: string, b: string): boolean =>
  JSON.stringify(entries(a)) === JSON.stringify(entries(b))

const isRateLimit = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'SecurityError'

function isBareAnchor(link: string): boolean {
  const { prefix, query } = split(link)
  return Boolean(prefix) && !isRoute(prefix) && query === null
}

/** A router in hash mode spells its root "/" once it writes, and that is no move. */
function withRoot(link: string): string {
  const { base, prefix, query } = split(link)
  return `${base}#${prefix || '/'}${query === null ? '' : `?${query}`}`
}

/**
 * A link that the address got around the router, and the one that the router still has and may put back.
 * It outlives an adapter, since Strict Mode mounts a provider twice.
 */
let untold: { link: string; stale: string } | undefined

/** Reads the window, which is always current, and writes through the router, which would undo anything else. */
export function routerAdapter(router: Router): Adapter {
  const spelled = (link: string): string => (router.isHashMode ? withRoot(link) : link)
  const read = (): string =>
    spelled(untold && untold.stale === location.href ? untold.link : windowAdapter.read())

  const navigate = async (link: string, mode: HistoryMode): Promise<boolean> => {
    const before = location.href
    const place: ScrollToOptions = { left: scrollX, top: scrollY, behavior: 'instant' }
    try {
      if (!(await router.navigate(link, mode))) {
        throw new HpurlError('WRITE_REFUSED', 'A guard or blocker of the router refused the navigation')
      }
    } catch (error) {
      if (!isRateLimit(error)) throw error
    }
    // Some routers scroll to a bare anchor whatever they are told, once they have rendered.
    if (isBareAnchor(link)) Promise.resolve(router.catchUp?.()).then(() => setTimeout(() => scrollTo(place)))
    // The router may respell the query; an address that did not change at all met the browser's rate limit.
    return location.href !== before || sameParameters(link, before)
  }

  /** Tells the router of the link that the address already has, when that cancels nothing. */
  const tellWhenIdle = (): void => {
    if (!untold) return
    if (router.isBusy?.()) {
      const stop = router.subscribe(() => {
        stop()
        queueMicrotask(tellWhenIdle)
      })
      return
    }
    const { link, stale } = untold
    untold = undefined
    // If a blocker refuses, the address is right all the same.
    if ([link, stale].includes(location.href)) navigate(link, 'replace').catch(() => {})
  }

  const writeAround = (link: string, mode: HistoryMode): boolean => {
    const stale = untold?.stale ?? (link === unrouted.to ? unrouted.from : undefined) ?? location.href
    try {
      // Not through `history`, whose methods some routers wrap.
      History.prototype[`${router.allowsNativePush ? mode : 'replace'}State`].call(
        history,
        history.state,
        '',
        link,
      )
    } catch (error) {
      if (!isRateLimit(error)) throw error
    }
    if (location.href !== link) return false
    untold = { link, stale }
    tellWhenIdle()
    return true
  }

  const write = async (link: string, mode: HistoryMode): Promise<boolean> => {
    const before = read()
    if (router.catchUp) await router.catchUp()
    if (read() !== before) return false
    if (router.isBusy?.()) return writeAround(link, mode)
    untold = undefined
    return navigate(link, mode)
  }

  const subscribe = (listener: () => void): (() => void) => {
    // The page that is being left has no use for the next page's state.
    let shownRoute = routeOf(read())
    const stopWindow = windowAdapter.subscribe(() => {
      if (routeOf(read()) === shownRoute) listener()
    })
    const stopRouter = router.subscribe(() => {
      if (!router.isBusy?.()) shownRoute = routeOf(read())
      if (routeOf(read()) === shownRoute) listener()
    })
    return stopAll(stopWindow, stopRouter)
  }

  return {
    read,
    write,
    writeNow: (link, mode) =>
      mode === 'push' && !router.isBusy?.() ? navigate(link, mode) : writeAround(spelled(link), mode),
    subscribe,
    entry: windowAdapter.entry,
    interval: windowAdapter.interval,
    routerLink: router.routerLink ?? (router.isHashMode ? fragmentOf : withinPage),
    linkToRender: router.linkToRender,
  }
}
