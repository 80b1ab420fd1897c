import { invalidOption } from '../base/options.js'
import { durationOf, lifetimeOf } from '../base/time.js'
import type { View } from '../schema/view.js'
import { invalidKey } from '../sign/keys/text.js'
import { FULL_SCOPE, scopeMask, scopeNames } from '../sign/scope.js'
import type { Ledger } from './ledger.js'
import { PURPOSE, STATE } from './marks.js'
import type { IssuerOptions } from './options.js'
import { type Binding, bindingOf } from './state/binding.js'
import { type IssuerTarget, targetOf } from './target.js'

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
    invalidOption('A ledger has a claim method; wrap a client in postgresLedger, redisLedger or sqliteLedger')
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
  if (publicKeys instanceof URL || (typeof publicKeys === 'string' && /^https?:/.test(publicKeys)))
    invalidKey('publicKeys is an address, and hpurl fetches nothing; give a function that fetches the keys')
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
