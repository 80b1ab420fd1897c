// All that hpurl uses of React Router outside its public interface. No public hook tells a provider of another
// route's action data or blocker, or tells `setSearchParams({})` from a navigation to the bare page.
// tests/integration/routers/internals.test.js fails when any of it changes.
import { useContext } from 'react'
import { type BlockerFunction, type DataRouter, UNSAFE_DataRouterContext } from 'react-router'
import type { Announce } from '../../store/adapters/router.js'
import { wrapMethod } from '../../store/adapters/wrap-method.js'
import { isSearchAlone } from '../../store/links.js'
import { stopAll } from '../../store/listeners.js'

/** A declarative router has none. */
export const useDataRouter = (): DataRouter | undefined => useContext(UNSAFE_DataRouterContext)?.router

export const isNavigating = ({ state }: DataRouter): boolean => state.navigation.state !== 'idle'

/** Whether a navigation would cancel a request, erase an action's result or an error, or close a prompt. */
export const hasWorkToLose = (router: DataRouter): boolean => {
  const { revalidation, actionData, errors, fetchers, blockers } = router.state
  return (
    isNavigating(router) ||
    revalidation !== 'idle' ||
    Boolean(actionData || errors) ||
    [...fetchers.values()].some(({ state }) => state !== 'idle') ||
    [...blockers.values()].some(({ state }) => state !== 'unblocked')
  )
}

/** The router's location, which `useLocation` shows only after a render. */
export const locationOf = ({ state }: DataRouter): DataRouter['state']['location'] => state.location

export const linkOf = (router: DataRouter): string =>
  new URL(router.createHref(locationOf(router)), location.href).href

function isSubmitting({ navigation, fetchers }: DataRouter['state']): boolean {
  const isRedirect = navigation.location?.state?._isRedirect
  return Boolean(
    navigation.formMethod || (isRedirect && [...fetchers.values()].some((each) => each.formMethod)),
  )
}

/** Announces the app's navigations, and keeps from its blockers what is none. Returns the way to stop. */
export function watchDataRouter(router: DataRouter, announce: Announce, isOurs: () => boolean): () => void {
  const currentIndex = (): unknown => history.state?.idx
  let { location } = router.state
  let index = currentIndex()

  // An entry that was pushed around the router has the index of the one before it. To block a move between the
  // two the router would call `history.go(0)`, which reloads the page.
  const isNoNavigation: BlockerFunction = ({ historyAction }) =>
    isOurs() || (historyAction === 'POP' && currentIndex() === index)

  return stopAll(
    wrapMethod(router, 'navigate', (navigate, to, options) => {
      if (options && 'formMethod' in options) announce('form')
      else if (typeof to !== 'number') announce(isSearchAlone(to) ? 'search' : 'link')
      return navigate(to, options)
    }),
    wrapMethod(router, 'getBlocker', (getBlocker, key, shouldBlock) =>
      getBlocker(key, (move) => !isNoNavigation(move) && shouldBlock(move)),
    ),
    router.subscribe((state) => {
      if (state.location !== location) [location, index] = [state.location, currentIndex()]
      if (isSubmitting(state)) announce('form')
    }),
  )
}
