// What an issuer's links are for. `/auth?do=login` is not `/auth?do=reset`, nor `/#/login` `/#/reset`.
import { HpurlError } from '../base/error.js'
import { invalidOption } from '../base/options.js'
import type { Link } from '../core/link.js'
import { byKey, coveredParts } from '../sign/canonical.js'
import { originOf } from '../sign/policy.js'
import { BIT, FULL_SCOPE } from '../sign/scope.js'
import { escapePath, type Pair, parseSignable, type Signable, spell } from '../sign/signable.js'
import type { SignedLink } from '../sign/signed-link.js'
import { CRITICAL, type Marks, PURPOSE, STATE, USES } from './marks.js'

export interface IssuerTarget {
  /** The issuer's `url`, as new links start. */
  href: string
  /** All of it before the hash parameters, in one spelling. */
  address: string
  /** Its hash parameters, and their keys. */
  pairs: Pair[]
  keys: string[]
  /** The scope that a signature needs, to say that a link has this target. */
  requiredScope: number
  purpose: string | undefined
  isBound: boolean
}

const ALWAYS_REQUIRED = BIT.protocol | BIT.hostname | BIT.port | BIT.path

function addressOf(link: Signable, scope: number): string {
  const { path, search, prefix } = coveredParts(link, scope)
  const query = spell(search.sort(byKey))
  return originOf(link.url) + escapePath(path) + (query && `?${query}`) + (prefix && `#${prefix}`)
}

function parseUrl(url: Link): Signable {
  if (Array.isArray(url)) invalidOption('url is one address, not a list; make an issuer for each')
  try {
    return parseSignable(url)
  } catch {
    invalidOption('url must be absolute, with no user name, such as https://app.example/login')
  }
}

export function targetOf(url: Link, purpose: string | undefined, isBound: boolean): IssuerTarget {
  const link = parseUrl(url)
  return {
    href: link.url.href,
    address: addressOf(link, FULL_SCOPE),
    pairs: link.pairs,
    keys: [...new Set(link.pairs.map(({ key }) => key))],
    requiredScope: ALWAYS_REQUIRED | (link.url.search ? BIT.search : 0) | (link.prefix ? BIT.prefix : 0),
    purpose,
    isBound,
  }
}

function wrongTarget(problem: string): never {
  throw new HpurlError('WRONG_TARGET', `The link ${problem}`)
}

export function checkTarget(link: SignedLink, marks: Marks, target: IssuerTarget): void {
  const address = addressOf(link, link.scope)
  if (address !== target.address) wrongTarget(`is for ${address}, not ${target.address}`)

  const firstValue = (pairs: Pair[], key: string): string | undefined =>
    pairs.find((pair) => pair.key === key)?.value
  const other = target.pairs.find(({ key }) => firstValue(link.pairs, key) !== firstValue(target.pairs, key))
  if (other) wrongTarget(`is not for ${other.raw}`)

  const named = (purpose?: string): string =>
    purpose === undefined ? 'no purpose' : `the purpose "${purpose}"`
  if (marks.purpose !== target.purpose)
    wrongTarget(`has ${named(marks.purpose)}, and this issuer has ${named(target.purpose)}`)
  if (marks.state !== undefined && !target.isBound)
    wrongTarget('is bound to a state, and this issuer has no boundTo')

  const isUnderstood = (key: string): boolean =>
    target.keys.includes(key) ||
    (key === PURPOSE && marks.purpose !== undefined) ||
    (key === USES && marks.uses !== undefined) ||
    (key === STATE && marks.state !== undefined)
  const foreign = link.pairs.find(({ key, value }) => key === CRITICAL && !isUnderstood(value))
  if (foreign) wrongTarget(`is for an address with the parameter "${foreign.value}"`)
}
