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
  /** The router's copy of the address then, from which the app may have made the new link. */
  routersLink: string
  /** The address before the waiting sets were written, which the app may have read too. */
  stale?: string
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

function differingKeys(a: string, b: string): string[] {
  const keys = new Set([...entries(a), ...entries(b)].map(([key]) => key))
  return [...keys].filter((key) => !sameValues(getAll(a, key), getAll(b, key)))
}

/** `link` with these keys as `source` has them. */
function withKeysOf(link: string, source: string, keys: string[]): string {
  const changes = keys.map((key) => [key, getAll(source, key)] as const)
  return changes.length ? update(link, changes) : link
}

/** `link` with the parameters of `source`, in their spelling, which a signature may cover. */
function withParametersOf(link: string, source: string): string {
  const { base, prefix } = split(link)
  const { query } = split(source)
  return query ? `${base}#${prefix ?? ''}?${query}` : link
}

/** The link that the address should get when the app's navigation arrives at `link`, on the page where it began. */
export function linkOnArrival(link: string, departure: Departure, address: string): string {
  const { cause, from, routersLink, stale = from } = departure
  const { base, prefix, query } = split(link)
  if (cause === 'repeat') return address
  if (cause === 'carry') return base + address.slice(split(address).base.length)

  // In hash mode the router's search is the parameters, and the app has edited the router's copy of them.
  if (isRoute(prefix) && (cause === 'search' || (query !== null && (cause === 'form' || cause === 'call')))) {
    const edited = differingKeys(routersLink, link)
    const unedited = differingKeys(routersLink, address).filter((key) => !edited.includes(key))
    return withKeysOf(link, address, unedited)
  }

  const isOtherSearch = searchOf(link) !== searchOf(address) && (searchOf(link) !== '' || cause === 'call')
  if (query === null && (cause === 'form' || cause === 'search' || isOtherSearch))
    return withParametersOf(link, address)
  // What was set since the navigation began is newer than its link, and so is a set that a copy has missed.
  const isCopy = query !== null && differingKeys(stale, link).length === 0
  return withKeysOf(link, address, differingKeys(isCopy ? stale : from, address))
}
