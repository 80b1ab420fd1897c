import type { Expiry } from '../base/time.js'
import type { Link } from '../core/link.js'
import type { Patch } from '../schema/view.js'
import type { Ledger } from './ledger.js'

/**
 * What a good link holds.
 *
 * @example
 * const userOf = (link: CheckedLink<{ user: number }>) => link.values.user
 */
export interface CheckedLink<Values> {
  values: Values
  /** The same for every spelling of one link. */
  id: string
  expiresAt: Date
}

/**
 * What a good link holds, and how often it can still be redeemed.
 *
 * @example
 * const isFull = (invitation: LinkStatus<{ team: string }>) => invitation.usesLeft === 0
 */
export interface LinkStatus<Values> extends CheckedLink<Values> {
  /** `Infinity` for an issuer without a ledger. */
  usesLeft: number
}

/**
 * How one link differs from its issuer's others.
 *
 * @example
 * const forFive: IssueOptions = { expiresIn: '7d', uses: 5 }
 */
export interface IssueOptions<Context = unknown> extends Expiry {
  /** How often the link can be redeemed, up to 1,000. Once, by default. */
  uses?: number | undefined
  /** The second argument of `boundTo`. */
  context?: Context | undefined
}

/**
 * Options for one call of `check`, `redeem`, `status` or `revoke`.
 *
 * @example
 * const inTransaction = (client: PostgresClient): RedeemOptions => ({ ledger: postgresLedger(client) })
 */
export interface RedeemOptions<Context = unknown> {
  /** In place of the issuer's ledger. On a transaction, a rollback gives the use back. */
  ledger?: Ledger | undefined
  /** The second argument of `boundTo`. */
  context?: Context | undefined
}

/** What `issue` takes: any of the values, and all that are required. */
type Given<Values, Needed> = [Needed] extends [never]
  ? Patch<Values>
  : Patch<Values> & Pick<Values, Needed & keyof Values>

/**
 * Issues, checks, redeems and revokes the links of one purpose. A number in place of options is ignored, so that
 * a method can be given to `map`.
 *
 * @example
 * const logIn = async (logins: Issuer<{ user: number }>, link: string) => (await logins.redeem(link)).values.user
 */
export interface Issuer<Values, Needed extends PropertyKey = never, Context = unknown> {
  /** A new link, also for the same values. */
  issue(values: Given<Values, Needed>, options?: IssueOptions<Context> | number): Promise<string>
  /** Throws unless the link is good. It does not ask the ledger, so it passes one that was used or given to `revoke`. */
  check(link: Link, options?: RedeemOptions<Context> | number): Promise<CheckedLink<Values>>
  /** As `check`, and takes one of the link's uses. */
  redeem(link: Link, options?: RedeemOptions<Context> | number): Promise<CheckedLink<Values>>
  /** As `check`, and asks the ledger. It uses nothing up. A link that is used up has `usesLeft: 0`. */
  status(link: Link, options?: RedeemOptions<Context> | number): Promise<LinkStatus<Values>>
  /** From then on the link is `REVOKED`, on every server that shares the ledger. */
  revoke(link: Link, options?: RedeemOptions<Context> | number): Promise<void>
}
