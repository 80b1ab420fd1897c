import type { VueRoute, VueRouter } from '../../store/adapters/vue-router.js'

type ScrollBehavior = (to: VueRoute, from: VueRoute, saved: unknown) => unknown

const hasParameters = ({ hash }: VueRoute): boolean => hash.includes('?')

const withoutParameters = (route: VueRoute): VueRoute =>
  hasParameters(route) ? { ...route, hash: route.hash.replace(/^#\?.*|\?.*/s, '') } : route

const placeOf = (route: VueRoute): string =>
  route.fullPath.replace(/#.*/s, '') + withoutParameters(route).hash

/** The usual `{ el: to.hash }` takes parameters for a selector. It is shown the anchor alone. */
const forAnchorsOnly =
  (behave: ScrollBehavior): ScrollBehavior =>
  (to, from, saved) => {
    const isSamePlace = from.matched.length > 0 && placeOf(to) === placeOf(from)
    if (isSamePlace && (hasParameters(to) || hasParameters(from))) return saved ?? false
    return behave(withoutParameters(to), withoutParameters(from), saved)
  }

/** Keeps parameters from the router's `scrollBehavior`, which Nuxt replaces as it starts. Returns the way to stop. */
export function shieldScrollBehavior({ options, beforeEach }: VueRouter): () => void {
  let shield: ScrollBehavior | undefined
  const wrap = (): void => {
    if (!options.scrollBehavior || options.scrollBehavior === shield) return
    shield = forAnchorsOnly(options.scrollBehavior as ScrollBehavior)
    options.scrollBehavior = shield
  }
  wrap()
  return beforeEach(wrap)
}
