// RFC 6749, section 4.2.2, with OpenID Connect's id_token and its code in the fragment.

import { formDecode } from '../../core/decode.js'
import { stringify } from '../../core/encode.js'
import { hrefOf, type Link } from '../../core/link.js'
import { parse } from '../../core/read.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, count, defined } from '../convention.js'

export interface OAuthResponse {
  kind: 'oauth'
  /** `'incomplete'` is an access token without its type. */
  outcome: 'success' | 'failure' | 'incomplete'
  accessToken?: string | undefined
  /** As it was sent; compare it without case. */
  tokenType?: string | undefined
  expiresIn?: number | undefined
  scope?: string[] | undefined
  idToken?: string | undefined
  /** An authorization code. */
  code?: string | undefined
  state?: string | undefined
  error?: string | undefined
  errorDescription?: string | undefined
  errorUri?: string | undefined
}

const isTokenKey = (key: string): boolean => /(^|_)token$/.test(key)

/** A `code` by itself may be anything. Beside one of these keys it is an authorization code. */
const goesWithCode = (key: string): boolean => /^(state|session_state|iss|(access|id)_token)$/.test(key)

/** Tells which of a list's keys have a secret for their value. */
function secretsAmong(keys: string[]): (key: string) => boolean {
  const isResponse = keys.some(goesWithCode)
  return (key) => isTokenKey(key) || (isResponse && key === 'code')
}

/** Pairs for a description, without their secrets. */
export function describePairs(pairs: [string, string][]): string {
  // The first key may have a route in front of it.
  const nameIn = (key: string): string => key.split(/[!/]/).at(-1) as string
  const isSecret = secretsAmong(pairs.map(([key]) => nameIn(key)))
  return pairs.map(([key, value]) => `${key} = ${isSecret(nameIn(key)) ? '(hidden)' : value}`).join(', ')
}

/**
 * Reads a response in a fragment, in any order.
 *
 * @example
 * parseOAuth('error=access_denied&state=s') // { kind: 'oauth', outcome: 'failure', state: 's', error: 'access_denied' }
 */
export function parseOAuth(fragment: string): OAuthResponse | undefined {
  checkFragment(fragment)
  if (!fragment.includes('=')) return undefined
  const params = parse(`#?${fragment}&`)
  const {
    access_token: accessToken,
    token_type: tokenType,
    id_token: idToken,
    expires_in: seconds = '',
    error,
  } = params
  const code = Object.keys(params).some(goesWithCode) ? params.code : undefined
  if (!accessToken && !idToken && !code && !error) return undefined
  return defined({
    kind: 'oauth',
    outcome: error ? 'failure' : accessToken && !tokenType ? 'incomplete' : 'success',
    accessToken,
    tokenType,
    expiresIn: /^\d+$/.test(seconds) ? count(seconds) : undefined,
    scope: params.scope?.split(' ').filter(Boolean),
    idToken,
    code,
    state: params.state,
    error,
    errorDescription: params.error_description,
    errorUri: params.error_uri,
  })
}

/**
 * Writes a response.
 *
 * @example
 * formatOAuth({ kind: 'oauth', outcome: 'failure', error: 'access_denied' }) // 'error=access_denied'
 */
export function formatOAuth(response: OAuthResponse): string {
  withFields(response)
  return stringify({
    code: response.code,
    access_token: response.accessToken,
    token_type: response.tokenType,
    expires_in: response.expiresIn,
    scope: response.scope?.join(' '),
    id_token: response.idToken,
    error: response.error,
    error_description: response.errorDescription,
    error_uri: response.errorUri,
    state: response.state,
  })
}

/** The keys that a pair may have. One may follow a path or a route, and a token may itself hold "?" or "=". */
const keysIn = (pair: string): { key: string; end: number }[] =>
  Array.from(pair.matchAll(/(?<![^?=/!])([^?=/!]*)=/g), ({ 0: whole, 1: key = '', index }) => ({
    key: formDecode(key),
    end: index + whole.length,
  }))

function hideIn(part: string): string {
  // No server answers in HPURL's own parameters, where `code` and `state` may well be a postal address.
  const isSecret = part.startsWith('#?')
    ? isTokenKey
    : secretsAmong(part.split(/[&#]/).flatMap((pair) => keysIn(pair).map(({ key }) => key)))
  const hide = (pair: string): string => {
    const secret = keysIn(pair).find(({ key }) => isSecret(key))
    return secret ? `${pair.slice(0, secret.end)}(hidden)` : pair
  }
  return part.replace(/[^&#]+/g, hide)
}

/**
 * The link with its secrets replaced, for showing or logging: the value of every `token` or `…_token` key, wherever
 * it stands, and the `code` of an OAuth response.
 *
 * @example
 * hideTokens('/cb#state=s&access_token=T') // '/cb#state=s&access_token=(hidden)'
 */
export const hideTokens = (link: Link): string => hrefOf(link).replace(/^[^#]+|#[^#]*/g, hideIn)

export const oauth: Convention<OAuthResponse> = {
  kind: 'oauth',
  parse: parseOAuth,
  format: formatOAuth,
  describe({ outcome, accessToken, idToken, code, tokenType, expiresIn, scope, error, errorDescription }) {
    if (outcome === 'failure')
      return `An OAuth failure: ${error}${errorDescription ? ` (${errorDescription})` : ''}`
    if (outcome === 'incomplete')
      return 'An incomplete OAuth response: an access token (hidden) without its token_type'
    const parts = [
      code && 'an authorization code (hidden)',
      accessToken ? `a ${tokenType} token (hidden)` : idToken && 'an ID token (hidden)',
      expiresIn && `good for ${expiresIn} s`,
      scope && `scope ${scope.join(' ')}`,
    ]
    return `An OAuth response with ${parts.filter(Boolean).join(', ')}`
  },
}
