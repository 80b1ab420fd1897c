// Parameters that mailing services and social networks add to a link.
import { isReserved } from '../reserved.js'
import { BIT } from '../scope.js'
import { pairsOf } from '../signable.js'
import { aroundSignature, type Repair } from './damage.js'

const WELL_KNOWN =
  /^((utm|mc|mtm|pk|hsa|vero|ml|oly)_\w+|(fb|g|d|tt|tw|y)clid|msclkid|[gw]braid|igshid|mkt_tok|_hs(enc|mi)|__hs\w+|_g[al]|_k[ex]|ck_subscriber_id)(=|$)/i

/** More than trackers add at once. */
const MOST_ADDED = 8

const isWellKnown = (pair: string): boolean => WELL_KNOWN.test(pair)

/** A link with another list of pairs in its search. Some trackers start theirs with a second "?". */
function searchOf(link: string): { pairs: string[]; withPairs(pairs: string[]): string } {
  const [base] = link.split('#', 1) as [string]
  const [address] = base.split('?', 1) as [string]
  const pairs = base.slice(address.length).match(/[?&][^?&]*/g) ?? []
  return {
    pairs,
    withPairs: (kept) => address + kept.join('').replace(/^&/, '?') + link.slice(base.length),
  }
}

function coversSearch(link: string): boolean {
  const scope = /[?&]!=(\d+)/.exec(link)?.[1]
  return scope === undefined || Boolean(Number(scope) & BIT.search)
}

export const trackerInSearch: Repair = {
  kind: 'tracker',
  mend(link) {
    const { pairs, withPairs } = searchOf(link)
    return coversSearch(link) ? withPairs(pairs.filter((pair) => !isWellKnown(pair.slice(1)))) : link
  },
  // The link may have been signed with a campaign's parameters of its own, and a tracker may have any name.
  *guess(link) {
    const { pairs, withPairs } = searchOf(link)
    for (let count = 1; count <= Math.min(pairs.length, MOST_ADDED); count++) {
      yield withPairs(pairs.slice(0, -count))
      yield withPairs(pairs.slice(count))
      yield withPairs(pairs.toSpliced(count - 1, 1))
    }
  },
}

/** Signing writes the signature last. Where it is first, or a reserved pair follows it, the pairs were sorted. */
function isAdded(before: string, after: string): boolean {
  if (!after.startsWith('&') || isWellKnown(after.slice(1))) return true
  const isFirst = /\?(!=\d+&)?(\$|%24)=$/.test(before)
  return !isFirst && !pairsOf(after).some(({ key }) => isReserved(key))
}

export const trackerInFragment: Repair = {
  kind: 'tracker',
  mend(link) {
    const parts = aroundSignature(link)
    return parts && /[^&]/.test(parts.after) && isAdded(parts.before, parts.after)
      ? parts.before + parts.signature
      : link
  },
  *guess(link) {
    const parts = aroundSignature(link)
    if (!parts) return
    yield parts.before + parts.signature
    const query = link.indexOf('?', link.indexOf('#')) + 1
    const pairs = link.slice(query).split(/[?&]/)
    yield link.slice(0, query) + pairs.filter((pair) => !isWellKnown(pair)).join('&')
  },
}
