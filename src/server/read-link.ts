// The steps of `redeem` that need neither the ledger nor the caller's state, in the order of docs/profile.md.
import { HpurlError } from '../base/error.js'
import { checkExpiry, dateOf, toSeconds } from '../base/time.js'
import type { Link } from '../core/link.js'
import type { View } from '../schema/view.js'
import { checkLifetime, checkScope, policyOf } from '../sign/policy.js'
import { readSigned } from '../sign/signed-link.js'
import { type Verified, verifiedOf } from '../sign/verified.js'
import type { Keyring } from './keyring.js'
import { type Marks, readMarks } from './marks.js'
import type { IssuerSettings } from './settings.js'
import { checkTarget } from './target.js'
import type { Ticket } from './uses/slots.js'

/** A link that a trusted key has signed for this issuer. It may have expired. */
export interface OwnLink {
  verified: Verified
  marks: Marks
  /** In Unix seconds. */
  expiry: number
}

/** Seconds by which the issuing server's clock may be ahead, so that its links seem to last too long. */
const LIFETIME_SLACK = 60
/** Seconds for which a used link is remembered past its expiry, in case a later deploy is more tolerant. */
const SHORTEST_HOLD = 3600

export function readerOf(keyring: Keyring, settings: IssuerSettings): (link: Link) => Promise<OwnLink> {
  const { target, ownKeys, maxLifetime, tolerance } = settings
  const policy = {
    ...policyOf({ require: target.requiredScope }),
    maxLifetime: maxLifetime + LIFETIME_SLACK,
    tolerance,
  }
  return async (text) => {
    const { link, key } = await keyring(() => readSigned(text))
    checkScope(link, policy)
    const marks = readMarks(link.pairs, ownKeys)
    checkTarget(link, marks, target)
    checkLifetime(link, { ...policy, now: toSeconds() })
    return { verified: verifiedOf(link, key, tolerance), marks, expiry: link.expiry as number }
  }
}

export function checkUnexpired({ verified: { params, entries }, expiry }: OwnLink, tolerance: number): void {
  checkExpiry(expiry, toSeconds() - tolerance, { params, entries })
}

export function valuesOf<Values>(
  source: Verified | string,
  params: View<Values>,
  required: readonly string[],
): Values {
  const { values, issues } = params.check(source)
  const [issue] = issues
  if (issue)
    throw new HpurlError('INVALID_VALUE', `The link's "${issue.key}" does not fit params: ${issue.reason}`)
  const missing = required.find((name) => values[name as keyof Values] === undefined)
  if (missing !== undefined)
    throw new HpurlError('INVALID_VALUE', `The link has no "${missing}", which is required`)
  return values
}

export const ticketOf = ({ verified, marks, expiry }: OwnLink, tolerance: number): Ticket => ({
  id: verified.id,
  uses: marks.uses ?? 1,
  heldUntil: dateOf(expiry + Math.max(SHORTEST_HOLD, tolerance)),
})
