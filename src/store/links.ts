import { split } from '../core/link.js'

/** Whether a fragment's prefix is a hash router's route, and so no anchor. */
export const isRoute = (prefix: string | null): boolean => /^[/!]/.test(prefix ?? '')

/**
 * What names a page: the path, and a hash router's route. Search, anchor and parameters are state within it.
 * A final `/` does not count, since routers add or drop it when they write.
 */
export function routeOf(link: string): string {
  const { base, prefix } = split(link)
  const [path = ''] = base.split('?')
  return [path, isRoute(prefix) ? (prefix as string) : ''].map((part) => part.replace(/\/$/, '')).join('#')
}

/**
 * A link to this page without its origin and path, so that no router mistakes it, whatever its base path.
 * It keeps the search, which routers drop from a bare `#…`, and never ends in a bare `#`, which scrolls.
 */
export function withinPage(link: string): string {
  const path = globalThis.window && location.href.replace(/[?#].*/s, '')
  if (!path || !link.startsWith(path) || document.querySelector('base[href]')) return link || '#?'
  return link.slice(path.length) + (link.includes('#') ? '' : '#?')
}

/** A link without its parameters. */
export function anchorOf(link: string): string {
  const { base, prefix } = split(link)
  return `${base}#${prefix ?? ''}`
}

/** Whether a router was asked for a search and nothing else: `?tab=2`, or `{ search }`. */
export function isSearchAlone(to: unknown): boolean {
  if (typeof to === 'string') return /^\?[^#]*$/.test(to)
  const { pathname, search, query, hash } = (to ?? {}) as Record<string, unknown>
  return (search ?? query) !== undefined && !pathname && hash === undefined
}
