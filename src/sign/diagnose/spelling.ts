// Damage from programs that write a link anew.
import { percentDecode } from '../../core/decode.js'
import { isReserved } from '../reserved.js'
import { type Pair, pairsOf } from '../signable.js'
import { aroundSignature, eachReplaced, type Repair } from './damage.js'

/** The escape that a "?" follows, since the path and the search may have a "%23" of their own. */
const ESCAPED_HASH = /%23(?=(?:(?!%23)[^?#&])*(\?|%3F))/gi

export const hashEscaped: Repair = {
  kind: 'hash-escaped',
  mend(link) {
    if (aroundSignature(link)) return link
    const matches = [...link.matchAll(ESCAPED_HASH)]
    const match = matches.findLast((found) => found[1] === '?') ?? matches[0]
    if (!match) return link
    const fragment = link.slice(match.index + '%23'.length)
    // Where the "?" was escaped too, the whole fragment was.
    return `${link.slice(0, match.index)}#${match[1] === '?' ? fragment : percentDecode(fragment)}`
  },
  guess: (link) => eachReplaced(link, /%23/g, '#'),
}

const asSigned = ({ key, value }: Pair): string =>
  isReserved(key) ? `${key}=${value}` : `${new URLSearchParams([[key, value]])}`

export const respelled: Repair = {
  kind: 'respelled',
  mend(link) {
    const hash = link.indexOf('#')
    const fragment = link.slice(hash)
    // "%24" alone does no harm, since the signature's own pair is not signed.
    if (hash < 0 || !/[?&]%(21|40)=/.test(fragment)) return link
    return link.slice(0, hash) + fragment.replace(/[?&]%(21|24|40)=/g, (key) => decodeURIComponent(key))
  },
  *guess(link) {
    if (link.includes('%25')) yield link.replaceAll('%25', '%')
    const query = link.indexOf('?', link.indexOf('#')) + 1
    if (link.includes('#') && query)
      yield link.slice(0, query) + pairsOf(link.slice(query)).map(asSigned).join('&')
  },
}

export const wholeEscaped: Repair = {
  kind: 'respelled',
  mend: (link) => (/^https?%3A%2F%2F/i.test(link) ? percentDecode(link) : link),
}

export const directive: Repair = {
  kind: 'directive',
  mend(link) {
    const at = link.indexOf(':~:', link.indexOf('#'))
    return link.includes('#') && at >= 0 ? link.slice(0, at) : link
  },
}
