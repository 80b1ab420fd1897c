// Where and for how long a link with a good signature is accepted.
import { HpurlError } from '../base/error.js'
import { checkOptions, invalidOption } from '../base/options.js'
import { type Duration, durationOf, type Time, toSeconds } from '../base/time.js'
import { BIT, type Scope, scopeMask, scopeNames } from './scope.js'
import { escapePath, urlOf } from './signable.js'
import type { SignedLink } from './signed-link.js'

/**
 * How to verify.
 *
 * @example
 * const options: VerifyOptions = { origin: 'https://app.example', path: '/login', maxLifetime: '1h' }
 */
export interface VerifyOptions {
  /** The origins that the link may be for. The signature must cover the protocol, hostname and port. */
  origin?: string | readonly string[] | undefined
  /** The exact paths that the link may be for. The signature must cover the path. */
  path?: string | readonly string[] | undefined
  /** Refuses a link with no expiry, or with one further off than this. */
  maxLifetime?: Duration | undefined
  /** How far the signer's clock may be from this one. 0 by default. */
  clockTolerance?: Duration | undefined
  /** Parts that the signature must cover. By default the signer's choice stands. */
  require?: Scope | undefined
  /** The time to compare the expiry with. */
  now?: Time | undefined
}

/** The options, checked. Times are in seconds. */
export interface Policy {
  origins: string[] | undefined
  paths: string[] | undefined
  required: number
  maxLifetime: number
  tolerance: number
  now: number
}

const OPTIONS = ['origin', 'path', 'maxLifetime', 'clockTolerance', 'require', 'now']
/** An issuer's name for the target. */
const ISSUER_OPTIONS = ['url']

/** `url.origin` is "null" for every app's own scheme. */
export const originOf = (url: URL): string => `${url.protocol}//${url.host}`

function readOrigin(origin: string): string {
  const url = urlOf(origin)
  if (url && url.href.replace(/\/$/, '') === originOf(url)) return originOf(url)
  invalidOption('Expected an origin such as https://app.example, with no path')
}

function readPath(path: string): string {
  const url = typeof path === 'string' && /^\/[^?#]*$/.test(path) && urlOf(`https://host${path}`)
  return url ? escapePath(url.pathname) : invalidOption('Expected a path such as /login')
}

const readEach = (given: VerifyOptions['path'], read: (text: string) => string): string[] | undefined =>
  given === undefined ? undefined : [given].flat().map(read)

export function policyOf(options: VerifyOptions | undefined): Policy {
  checkOptions(options, OPTIONS, ISSUER_OPTIONS)
  const { origin, path, maxLifetime, clockTolerance, require, now } = options ?? {}
  const implied = (origin ? BIT.protocol | BIT.hostname | BIT.port : 0) | (path ? BIT.path : 0)
  return {
    origins: readEach(origin, readOrigin),
    paths: readEach(path, readPath),
    required: scopeMask(require ?? 0) | implied,
    maxLifetime: maxLifetime === undefined ? Infinity : durationOf('maxLifetime', maxLifetime),
    tolerance: clockTolerance === undefined ? 0 : durationOf('clockTolerance', clockTolerance),
    now: toSeconds(now),
  }
}

export function checkScope({ scope }: SignedLink, { required }: Policy): void {
  const omitted = required & ~scope
  if (omitted) throw new HpurlError('SCOPE_TOO_NARROW', `The signature omits ${scopeNames(omitted)}`)
}

export function checkTarget({ url }: SignedLink, { origins, paths }: Policy): void {
  const check = (allowed: string[], actual: string): void => {
    if (!allowed.includes(actual))
      throw new HpurlError('WRONG_TARGET', `The link is for ${actual}, not ${allowed}`)
  }
  if (origins) check(origins, originOf(url))
  if (paths) check(paths, escapePath(url.pathname))
}

export function checkLifetime(
  { expiry = Infinity }: SignedLink,
  { now, tolerance, maxLifetime }: Policy,
): void {
  if (expiry > now + tolerance + maxLifetime) {
    const when = expiry === Infinity ? '' : ` within ${maxLifetime} seconds`
    throw new HpurlError('LIFETIME_TOO_LONG', `The link does not expire${when}`)
  }
}

/** All that a policy asks but the expiry, in the order of the verdicts. */
export function checkPolicy(link: SignedLink, policy: Policy): void {
  checkScope(link, policy)
  checkTarget(link, policy)
  checkLifetime(link, policy)
}
