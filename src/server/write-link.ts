// The steps of `issue` that need neither a key nor the caller's state.
import { HpurlError } from '../base/error.js'
import { invalidOption } from '../base/options.js'
import { expiryOf, toSeconds } from '../base/time.js'
import { entries } from '../core/read.js'
import { update } from '../core/update.js'
import type { Patch, View } from '../schema/view.js'
import { isReserved } from '../sign/reserved.js'
import { toHex } from './hex.js'
import { CRITICAL, checkUses, type Marks, NONCE, PURPOSE, STATE, USES } from './marks.js'
import { checkKeyIsFree, checkNames, type IssuerSettings } from './settings.js'
import type { IssueOptions } from './types.js'

export const newNonce = (): string => toHex(crypto.getRandomValues(new Uint8Array(12)))

/** Checks the options of `issue`, and gives the link's expiry in Unix seconds. */
export function expiryFor(options: IssueOptions, { ownKeys, lifetime, maxLifetime }: IssuerSettings): number {
  checkNames(options, ['expiresIn', 'expiresAt', 'uses', 'context'])
  checkUses(options.uses)
  if (options.uses) checkKeyIsFree(ownKeys, USES, 'uses')
  const asked = expiryOf(options)
  const now = Math.floor(toSeconds())
  const expiry = asked ?? now + lifetime
  if (options.expiresAt !== undefined && expiry <= now) invalidOption('expiresAt has passed')
  if (expiry - now <= maxLifetime) return expiry
  throw new HpurlError(
    'LIFETIME_TOO_LONG',
    `The link would last ${expiry - now} seconds, and this issuer allows ${maxLifetime}; raise its maxLifetime`,
  )
}

export function withValues<Values>(href: string, params: View<Values>, values: Patch<Values>): string {
  if (typeof values !== 'object' || !values)
    throw new HpurlError('INVALID_VALUE', 'issue takes an object of values')
  const link = params.write(href, values)
  const [taken] = entries(link).find(([key]) => isReserved(key) || key === NONCE || key === CRITICAL) ?? []
  if (taken) throw new HpurlError('INVALID_VALUE', `The key "${taken}" is reserved`)
  return link
}

/** Every mark that limits a link is listed as critical, so that a verifier which would overlook it refuses. */
export function withMarks(
  link: string,
  targetKeys: string[],
  { purpose, uses, state, nonce }: Marks,
): string {
  const limits = Object.fromEntries(
    Object.entries({ [PURPOSE]: purpose, [USES]: uses, [STATE]: state }).filter(([, value]) => value),
  )
  return update(link, { ...limits, [CRITICAL]: [...targetKeys, ...Object.keys(limits)], [NONCE]: nonce })
}
