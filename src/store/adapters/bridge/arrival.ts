import { split } from '../../../core/link.js'
import { entries, getAll } from '../../../core/read.js'
import { update } from '../../../core/update.js'
import { isRoute, routeOf } from '../../links.js'
import type { Cause } from '../router.js'

/** A navigation of the app's that has not reached the address yet. */
export interface Departure {
  cause: Cause
  /** The address when it began. */
  from: string
  /** Where it leads, if that is known. */
  to?: string | undefined
}

const sameValues = (a: unknown[], b: unknown[]): boolean => JSON.stringify(a) === JSON.stringify(b)

const searchOf = (link: string): string => /\?.*/s.exec(split(link).base)?.[0] ?? ''

/** Whether two links differ only in spelling, which a router may change. */
export const isSamePlace = (a: string, b: string): boolean =>
  routeOf(a) === routeOf(b) &&
  sameValues([...new URLSearchParams(searchOf(a))], [...new URLSearchParams(searchOf(b))]) &&
  (isRoute(split(a).prefix) || (split(a).prefix ?? '') === (split(b).prefix ?? '')) &&
  sameValues(entries(a), entries(b))

/** `link` with the changes that lead from `before` to `after`. */
function withChanges(link: string, before: string, after: string): string {
  const keys = new Set([...entries(before), ...entries(after)].map(([key]) => key))
  const changed = [...keys].filter((key) => !sameValues(getAll(before, key), getAll(after, key)))
  const changes = changed.map((key) => [key, getAll(after, key)] as const)
  return changes.length ? update(link, changes) : link
}

/** `link` with the parameters of `source`, in their spelling, which a signature may cover. */
function withParametersOf(link: string, source: string): string {
  const { base, prefix } = split(link)
  const { query } = split(source)
  return query ? `${base}#${prefix ?? ''}?${query}` : link
}

/**
 * The link that the address should get when the app's navigation arrives at `link`, on the page where it began.
 * `routersLink` is the address as the router knew it.
 */
export function linkOnArrival(
  link: string,
  { cause, from }: Departure,
  address: string,
  routersLink: string,
): string {
  if (cause === 'repeat') return address
  const { base, prefix, query } = split(link)
  if (cause === 'carry') return base + address.slice(split(address).base.length)
  const isOtherSearch = searchOf(link) !== '' && searchOf(link) !== searchOf(address)
  if (query === null && (cause === 'form' || cause === 'search' || isOtherSearch))
    return withParametersOf(link, address)
  // In hash mode a form carries the router's copy of the parameters.
  const isRoutersCopy = cause === 'form' && isRoute(prefix) && isCarried(routersLink, link)
  // What was set since the navigation began is newer than its link.
  return withChanges(link, isRoutersCopy ? routersLink : from, address)
}

const isCarried = (source: string, link: string): boolean =>
  entries(source).every(([key]) => sameValues(getAll(source, key), getAll(link, key)))
