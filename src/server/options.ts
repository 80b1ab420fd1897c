import type { Duration } from '../base/time.js'
import type { Link } from '../core/link.js'
import type { View } from '../schema/view.js'
import type { SealKey } from '../seal/key.js'
import type { PrivateKey, TrustedKeys } from '../sign/keys/types.js'
import type { Scope } from '../sign/scope.js'
import type { LoadKeys } from './keyring.js'
import type { Ledger } from './ledger.js'
import type { BoundState } from './state/binding.js'

/** The values, with no `undefined` in those that are required. */
export type WithRequired<Values, Needed extends keyof Values> = [Needed] extends [never]
  ? Values
  : { [Name in keyof Values]: Name extends Needed ? Exclude<Values[Name], undefined> : Values[Name] }

/**
 * What an issuer's links are for, and who may sign them.
 *
 * @example
 * const options: IssuerOptions<{ user: number | undefined }> = {
 *   url: 'https://app.example/login',
 *   params: defineParams({ user: integer() }),
 *   publicKeys: '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo',
 * }
 */
export interface IssuerOptions<Values, Needed extends keyof Values = never, Context = unknown> {
  /** Where the links lead. A link for any other address is refused. */
  url: Link
  params: View<Values>
  /** What the links are for, such as `'reset'`. No issuer with another purpose, or with none, accepts them. */
  purpose?: string | undefined
  /** The values that every link must have. */
  required?: readonly Needed[] | undefined
  /** Left out by a service that only redeems. */
  privateKey?: PrivateKey | undefined
  /** Further keys to trust, for rotation. A function is asked again when no key verifies, once in 5 seconds at most. */
  publicKeys?: TrustedKeys | LoadKeys | undefined
  /** The state that a link depends on, such as a password's hash. Once it gives something else: `REVOKED`. */
  boundTo?:
    | ((
        values: NoInfer<WithRequired<Values, Needed>>,
        context: Context | undefined,
      ) => BoundState | PromiseLike<BoundState>)
    | undefined
  /** A seal key, for `boundTo`. With a list, the first binds new links. */
  secret?: SealKey | readonly SealKey[] | undefined
  /** How long a link lasts, unless it asks for another time: 15 minutes by default. */
  expiresIn?: Duration | undefined
  /** The longest that one link may last: `expiresIn` by default. A link that lasts longer is refused. */
  maxLifetime?: Duration | undefined
  /** Without one, links can be used again. Build it on a pool, never on a connection that runs transactions. */
  ledger?: Ledger | undefined
  /** How long to wait for each answer of the ledger: 3 seconds by default. */
  ledgerTimeout?: Duration | undefined
  /** How long past its expiry a link is accepted. 0 by default. */
  clockTolerance?: Duration | undefined
  /** What new signatures cover: everything by default. Leave out `search` if trackers add to your links. */
  scope?: Scope | undefined
}
