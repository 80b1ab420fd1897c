import { invalidOption } from '../base/options.js'
import { type Duration, durationOf, lifetimeOf } from '../base/time.js'
import type { Link } from '../core/link.js'
import type { View } from '../schema/view.js'
import type { SealKey } from '../seal/key.js'
import { invalidKey } from '../sign/keys/text.js'
import type { PrivateKey, TrustedKeys } from '../sign/keys/types.js'
import { FULL_SCOPE, type Scope, scopeMask, scopeNames } from '../sign/scope.js'
import type { LoadKeys } from './keyring.js'
import type { Ledger } from './ledger.js'
import { PURPOSE, STATE } from './marks.js'
import { type Binding, type BoundState, bindingOf } from './state/binding.js'
import { type IssuerTarget, targetOf } from './target.js'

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

/** The options that need reading, checked. Times are in seconds. */
export interface IssuerSettings {
  target: IssuerTarget
  /** The keys of `url` and `params`. */
  ownKeys: ReadonlySet<string>
  required: readonly string[]
  binding: Binding | undefined
  scope: number
  lifetime: number
  maxLifetime: number
  tolerance: number
  ledgerTimeout: number
}

/** The options of any issuer, whatever its values. */
type AnyOptions = Omit<IssuerOptions<unknown>, 'params' | 'required' | 'boundTo'> & {
  params: Pick<View<unknown>, 'check' | 'fields'>
  required?: readonly unknown[] | undefined
  boundTo?: unknown
}

const OPTIONS = [
  'url',
  'params',
  'purpose',
  'required',
  'privateKey',
  'publicKeys',
  'boundTo',
  'secret',
  'expiresIn',
  'maxLifetime',
  'ledger',
  'ledgerTimeout',
  'clockTolerance',
  'scope',
]
const USUAL_LIFETIME = 900
const LONGEST_LEDGER_TIMEOUT = 3600

/** Refuses every name but those given. */
export function checkNames(options: unknown, names: string[]): void {
  if (typeof options !== 'object' || !options) invalidOption(`Expected options: { ${names.join(', ')} }`)
  const unknown = Object.keys(options).find((name) => !names.includes(name))
  if (unknown !== undefined) invalidOption(`Unknown option "${unknown}"; expected { ${names.join(', ')} }`)
}

export function checkLedger(ledger: Ledger | undefined): void {
  if (ledger !== undefined && typeof ledger?.claim !== 'function')
    invalidOption('A ledger has a claim method, as memoryLedger() has')
}

export function checkKeyIsFree(ownKeys: ReadonlySet<string>, key: string, option: string): void {
  if (ownKeys.has(key)) invalidOption(`${option} is written as "${key}", which url or params already has`)
}

function requiredOf({ required = [], params }: AnyOptions): string[] {
  const names = params.fields.map(({ name }) => name)
  if (Array.isArray(required) && required.every((name) => names.includes(name))) return [...required]
  invalidOption(`required is a list of names from params: ${names.join(', ')}`)
}

function bindingFor({ boundTo, secret, purpose }: AnyOptions): Binding | undefined {
  if (boundTo === undefined) return undefined
  if (typeof boundTo !== 'function') invalidOption("boundTo is a function of a link's values")
  const secrets = [secret ?? []].flat()
  if (!secrets.length)
    invalidOption('boundTo needs a secret, from generateSealKey() or `hpurl keygen --seal`')
  return bindingOf(secrets, purpose)
}

function lifetimesOf({
  expiresIn,
  maxLifetime,
}: AnyOptions): Pick<IssuerSettings, 'lifetime' | 'maxLifetime'> {
  const longest = maxLifetime === undefined ? undefined : Math.ceil(durationOf('maxLifetime', maxLifetime))
  if (longest === 0) invalidOption('maxLifetime must be a duration above 0')
  const lifetime = lifetimeOf(
    expiresIn === undefined ? Math.min(USUAL_LIFETIME, longest ?? Infinity) : expiresIn,
  )
  if (longest && lifetime > longest) invalidOption('expiresIn is longer than maxLifetime')
  return { lifetime, maxLifetime: longest ?? lifetime }
}

function ledgerTimeoutOf({ ledgerTimeout }: AnyOptions): number {
  const seconds = durationOf('ledgerTimeout', ledgerTimeout ?? 3)
  if (seconds > 0 && seconds <= LONGEST_LEDGER_TIMEOUT) return seconds
  invalidOption('ledgerTimeout is in seconds: above 0, and an hour at most')
}

export function settingsOf(options: AnyOptions): IssuerSettings {
  checkNames(options, OPTIONS)
  const { url, params, purpose, privateKey, publicKeys, clockTolerance = 0 } = options
  if (typeof params?.check !== 'function') invalidOption('params must come from defineParams')
  checkLedger(options.ledger)
  if (!privateKey && !publicKeys) invalidKey('Give privateKey, or publicKeys for a service that only redeems')
  if (purpose !== undefined && !(typeof purpose === 'string' && purpose && purpose.isWellFormed()))
    invalidOption("purpose is a word such as 'reset'")

  const binding = bindingFor(options)
  const target = targetOf(url, purpose, Boolean(binding))
  const ownKeys = new Set([...target.keys, ...(params.fields ?? []).flatMap(({ keys }) => keys)])
  if (purpose) checkKeyIsFree(ownKeys, PURPOSE, 'purpose')
  if (binding) checkKeyIsFree(ownKeys, STATE, 'boundTo')
  const scope = scopeMask(options.scope ?? FULL_SCOPE)
  const uncovered = target.requiredScope & ~scope
  if (uncovered) invalidOption(`The scope must cover ${scopeNames(uncovered)}`)
  return {
    target,
    ownKeys,
    required: options.required === undefined ? [] : requiredOf(options),
    binding,
    scope,
    ...lifetimesOf(options),
    tolerance: durationOf('clockTolerance', clockTolerance),
    ledgerTimeout: ledgerTimeoutOf(options),
  }
}
