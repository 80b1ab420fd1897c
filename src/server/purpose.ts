// An issuer's address is its purpose. `/auth?do=login` is not `/auth?do=reset`, nor `/#/login` `/#/reset`.
import { HpurlError } from '../base/error.js'
import { invalidOption } from '../base/options.js'
import type { Link } from '../core/link.js'
import { byKey, coveredParts } from '../sign/canonical.js'
import { originOf } from '../sign/policy.js'
import { BIT, FULL_SCOPE } from '../sign/scope.js'
import { escapePath, type Pair, parseSignable, type Signable, spell } from '../sign/signable.js'
import type { SignedLink } from '../sign/signed-link.js'

export interface Purpose extends Signable {
  /** The scope that a signature needs, to say that a link has this purpose. */
  required: number
}

/** Lists the hash parameters that are part of a link's purpose, so that an issuer without them refuses it. */
export const PURPOSE_KEYS = '_purpose'

export const purposeKeysOf = ({ pairs }: Purpose): string[] => [...new Set(pairs.map(({ key }) => key))]

const ALWAYS_REQUIRED = BIT.protocol | BIT.hostname | BIT.port | BIT.path

export function purposeOf(url: Link): Purpose {
  try {
    const address = parseSignable(url)
    const required =
      ALWAYS_REQUIRED | (address.url.search ? BIT.search : 0) | (address.prefix ? BIT.prefix : 0)
    return { ...address, required }
  } catch {
    invalidOption('url must be absolute, with no user name, such as https://app.example/login')
  }
}

function addressOf(link: Signable, scope: number): string {
  const { path, search, prefix } = coveredParts(link, scope)
  const query = spell(search.sort(byKey))
  return originOf(link.url) + escapePath(path) + (query && `?${query}`) + (prefix && `#${prefix}`)
}

export function checkPurpose(link: SignedLink, purpose: Purpose): void {
  const [actual, expected] = [addressOf(link, link.scope), addressOf(purpose, FULL_SCOPE)]
  if (actual !== expected) throw new HpurlError('WRONG_TARGET', `The link is for ${actual}, not ${expected}`)

  const firstValue = (pairs: Pair[], key: string): string | undefined =>
    pairs.find((pair) => pair.key === key)?.value
  const other = purpose.pairs.find(
    ({ key }) => firstValue(link.pairs, key) !== firstValue(purpose.pairs, key),
  )
  if (other) throw new HpurlError('WRONG_TARGET', `The link is not for ${other.raw}`)

  const own = purposeKeysOf(purpose)
  const foreign = link.pairs.find(({ key, value }) => key === PURPOSE_KEYS && !own.includes(value))
  if (foreign)
    throw new HpurlError('WRONG_TARGET', `The link is for an address with the parameter "${foreign.value}"`)
}
