// RFC 6749, section 4.2.2, with OpenID Connect's id_token.
import { formDecode } from '../../core/decode.js'
import { stringify } from '../../core/encode.js'
import { hrefOf, type Link } from '../../core/link.js'
import { parse } from '../../core/read.js'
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
  state?: string | undefined
  error?: string | undefined
  errorDescription?: string | undefined
  errorUri?: string | undefined
}

/**
 * Reads an implicit-flow response, in any order.
 *
 * @example
 * parseOAuth('error=access_denied&state=s') // { kind: 'oauth', outcome: 'failure', state: 's', error: 'access_denied' }
 */
export function parseOAuth(fragment: string): OAuthResponse | undefined {
  const params = parse(`#?${fragment}&`)
  const {
    access_token: accessToken,
    token_type: tokenType,
    id_token: idToken,
    expires_in: seconds = '',
    error,
  } = params
  if (!accessToken && !idToken && !error) return undefined
  return defined({
    kind: 'oauth',
    outcome: error ? 'failure' : accessToken && !tokenType ? 'incomplete' : 'success',
    accessToken,
    tokenType,
    expiresIn: /^\d+$/.test(seconds) ? count(seconds) : undefined,
    scope: params.scope?.split(' ').filter(Boolean),
    idToken,
    state: params.state,
    error,
    errorDescription: params.error_description,
    errorUri: params.error_uri,
  })
}

/**
 * Writes an implicit-flow response.
 *
 * @example
 * formatOAuth({ kind: 'oauth', outcome: 'failure', error: 'access_denied' }) // 'error=access_denied'
 */
export const formatOAuth = (response: OAuthResponse): string =>
  stringify({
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

/**
 * The link with the value of every `token` or `…_token` key replaced, wherever it stands, for showing or logging.
 *
 * @example
 * hideTokens('/cb#state=s&access_token=T') // '/cb#state=s&access_token=(hidden)'
 */
export function hideTokens(link: Link): string {
  const hide = (pair: string): string => {
    // A pair may follow a path or a route; a token may itself hold "?" or "=".
    for (const { 0: key, index } of pair.matchAll(/(?<![^?=/])[^?=/]*=/g)) {
      if (/(^|_)token=$/.test(formDecode(key))) return `${pair.slice(0, index)}${key}(hidden)`
    }
    return pair
  }
  return hrefOf(link).replace(/[^&#]+/g, hide)
}

export const oauth: Convention<OAuthResponse> = {
  kind: 'oauth',
  parse: parseOAuth,
  format: formatOAuth,
  describe({ outcome, accessToken, tokenType, expiresIn, scope, error, errorDescription }) {
    if (outcome === 'failure')
      return `An OAuth failure: ${error}${errorDescription ? ` (${errorDescription})` : ''}`
    if (outcome === 'incomplete')
      return 'An incomplete OAuth response: an access token (hidden) without its token_type'
    const parts = [
      accessToken ? `a ${tokenType} token (hidden)` : 'an ID token (hidden)',
      expiresIn && `good for ${expiresIn} s`,
      scope && `scope ${scope.join(' ')}`,
    ]
    return `An OAuth response with ${parts.filter(Boolean).join(', ')}`
  },
}
