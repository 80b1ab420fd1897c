import { invalidOption } from '../base/options.js'
import { type Duration, durationOf, lifetimeOf } from '../base/time.js'
import type { Link } from '../core/link.js'
import type { View } from '../schema/view.js'
import { invalidKey } from '../sign/keys/text.js'
import type { PrivateKey, TrustedKeys } from '../sign/keys/types.js'
import { FULL_SCOPE, type Scope, scopeMask, scopeNames } from '../sign/scope.js'
import type { Ledger } from './ledger.js'
import { type Purpose, purposeOf } from './purpose.js'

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
export interface IssuerOptions<Values> {
  /** Where the links lead. A link for any other address is refused. */
  url: Link
  params: View<Values>
  /** Left out by a service that only redeems. */
  privateKey?: PrivateKey | undefined
  /** Further keys to trust, for rotation. */
  publicKeys?: TrustedKeys | undefined
  /** How long a link lasts: 15 minutes by default. A link that lasts longer is refused. */
  expiresIn?: Duration | undefined
  /** Without one, links can be used again. */
  ledger?: Ledger | undefined
  /** How long to wait for the ledger: 3 seconds by default. */
  ledgerTimeout?: Duration | undefined
  /** How long past its expiry a link is accepted. 0 by default. */
  clockTolerance?: Duration | undefined
  /** What new signatures cover: everything by default. Leave out `search` if trackers add to your links. */
  scope?: Scope | undefined
}

/** The options that need reading, checked. Times are in seconds. */
export interface Settings {
  purpose: Purpose
  scope: number
  lifetime: number
  tolerance: number
  ledgerTimeout: number
}

const OPTIONS = [
  'url',
  'params',
  'privateKey',
  'publicKeys',
  'expiresIn',
  'ledger',
  'ledgerTimeout',
  'clockTolerance',
  'scope',
]
const LONGEST_LEDGER_TIMEOUT = 3600

/** Refuses every name but those given. */
export function checkNames(options: unknown, names: string[]): void {
  if (typeof options !== 'object' || !options) invalidOption(`Expected options: { ${names.join(', ')} }`)
  const unknown = Object.keys(options).find((name) => !names.includes(name))
  if (unknown !== undefined) invalidOption(`Unknown option "${unknown}"; expected { ${names.join(', ')} }`)
}

export function settingsOf<Values>(options: IssuerOptions<Values>): Settings {
  checkNames(options, OPTIONS)
  const { url, params, privateKey, publicKeys, ledger, expiresIn = '15m', clockTolerance = 0 } = options
  if (typeof params?.check !== 'function') invalidOption('params must come from defineParams')
  if (ledger !== undefined && typeof ledger?.claim !== 'function') {
    invalidOption('A ledger has a claim method, as memoryLedger() has')
  }
  if (!privateKey && !publicKeys) invalidKey('Give privateKey, or publicKeys for a service that only redeems')

  const purpose = purposeOf(url)
  const scope = scopeMask(options.scope ?? FULL_SCOPE)
  if (purpose.required & ~scope)
    invalidOption(`The scope must cover ${scopeNames(purpose.required & ~scope)}`)
  const ledgerTimeout = durationOf('ledgerTimeout', options.ledgerTimeout ?? 3)
  if (!ledgerTimeout || ledgerTimeout > LONGEST_LEDGER_TIMEOUT) {
    invalidOption('ledgerTimeout is in seconds: above 0, and an hour at most')
  }
  return {
    purpose,
    scope,
    ledgerTimeout,
    lifetime: lifetimeOf(expiresIn),
    tolerance: durationOf('clockTolerance', clockTolerance),
  }
}
