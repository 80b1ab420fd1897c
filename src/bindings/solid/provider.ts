import {
  type NavigateOptions,
  useBeforeLeave,
  useHref,
  useIsRouting,
  useLocation,
  useNavigate,
  useResolvedPath,
} from '@solidjs/router'
import { createComponent, createEffect, type JSX, on, onCleanup, untrack, useTransition } from 'solid-js'
import { split } from '../../core/link.js'
import type { AnyView } from '../../schema/view.js'
import type { Adapter } from '../../store/adapter.js'
import { mount } from '../../store/adapters/mount.js'
import { mountRouter } from '../../store/adapters/mount-router.js'
import { type Announce, type Cause, fragmentOf } from '../../store/adapters/router.js'
import { adopt } from '../../store/adoption.js'
import { routeOf } from '../../store/links.js'
import { createListeners } from '../../store/listeners.js'
import { type Provided, ProvidedContext } from './context.js'
import { useQuietNavigations } from './internals.js'

/** Lets the router serve the page for as long as the calling component lives. */
function useSolidRouter(): Provided {
  const [navigate, shown, isRouting] = [useNavigate(), useLocation(), useIsRouting()]
  const [isInTransition] = useTransition()
  const isHashMode = Boolean(useHref(() => '/')()?.includes('#'))
  const basePath = useResolvedPath(() => '/')()?.replace(/\/$/, '') ?? ''
  const listeners = createListeners()
  let isOurs = false
  let isLeaving = false
  let announce: Announce | undefined

  const pathOf = (link: string): string =>
    isHashMode ? fragmentOf(link) || '/' : link.slice(location.origin.length)
  const linkOf = (path: string): string =>
    isHashMode ? `${split(location.href).base}#${path}` : location.origin + path
  const isBusy = (): boolean => isLeaving || (!isOurs && untrack(isRouting))
  /** `setSearchParams` gives a resolved path that repeats the router's fragment, or in hash mode its search. */
  const causeOf = (to: string, options?: Partial<NavigateOptions>): Cause => {
    if (isHashMode) return options?.resolve === false ? 'search' : 'unknown'
    const { search, hash } = new URL(to, location.href)
    return hash !== '' && hash === shown.hash && search !== shown.search ? 'carry' : 'unknown'
  }
  const routed = (): Promise<void> =>
    new Promise((resolve) => {
      const stop = listeners.subscribe(() => {
        if (untrack(isRouting)) return
        stop()
        resolve()
      })
      queueMicrotask(listeners.notify)
    })

  // Later, since an effect may run within the batch that ends a navigation.
  createEffect(on([isRouting, isInTransition], () => queueMicrotask(listeners.notify)))
  onCleanup(useQuietNavigations(() => isOurs))
  useBeforeLeave(({ to, options }) => {
    if (typeof to === 'number') return
    isLeaving = true
    announce?.(causeOf(to, options))
    isLeaving = false
  })

  onCleanup(
    mountRouter({
      isHashMode,
      async navigate(link, mode) {
        isOurs = true
        const state = untrack(() => shown.state)
        navigate(pathOf(link), { replace: mode === 'replace', scroll: false, resolve: false, state })
        await routed()
        isOurs = false
        return true
      },
      subscribe: listeners.subscribe,
      isBusy,
      // A navigation joins any transition that is under way, and the next one would inherit its `replace`.
      holds: () => isBusy() || untrack(isInTransition),
      // In a task of its own, ours is over before the app can begin one.
      catchUp: () => new Promise((resolve) => setTimeout(resolve)),
      watch(onNavigation) {
        announce = onNavigation
        return () => (announce = undefined)
      },
      // `<A>` puts the base path before it, and resolves a relative link against a layout's route.
      routerLink: (link) => pathOf(link).slice(basePath.length).replace(/^\/?/, '/'),
    }),
  )

  return {
    arrival() {
      const link = untrack(() => linkOf(shown.pathname + shown.search + shown.hash))
      const isAhead = untrack(isRouting) && routeOf(link) !== routeOf(location.href)
      return isAhead ? { link, ended: routed() } : undefined
    },
  }
}

/**
 * Makes every store write through Solid Router, in history or hash mode. Render it once, in the router's `root`.
 * For tests it takes an adapter in the router's place.
 *
 * @example
 * import type { ParentProps } from 'solid-js'
 * const root = (props: ParentProps) => HashParamsProvider(props)
 */
export function HashParamsProvider(props: {
  /** Views whose keys move from an old `?q=owl` to the fragment, before any child reads. */
  adopt?: readonly AnyView[] | undefined
  adapter?: Adapter | undefined
  children?: JSX.Element
}): JSX.Element {
  const { adapter, adopt: views } = props
  if (adapter) onCleanup(mount(adapter))
  const provided = adapter || !globalThis.window ? { adapter } : useSolidRouter()
  if (views) adopt(views, adapter)
  return createComponent(ProvidedContext.Provider, {
    value: provided,
    get children() {
      return props.children
    },
  })
}
