import { checkOptions } from '../base/options.js'
import { type Expiry, expiryOf } from '../base/time.js'
import { cut, type Link } from '../core/link.js'
import { canonicalString } from './canonical.js'
import { checkHalvesMatch, publicHalf, signingKey } from './keys/private-key.js'
import type { PrivateKey } from './keys/types.js'
import { EXPIRY, isReserved, KEY, readReserved, SCOPE, SIGNATURE } from './reserved.js'
import { FULL_SCOPE, type Scope, scopeMask } from './scope.js'
import { checkLength, escapePath, type Pair, parseSignable, type Signable } from './signable.js'

/**
 * How to sign.
 *
 * @example
 * const options: SignOptions = { expiresIn: '7d', embedKey: true }
 */
export interface SignOptions extends Expiry {
  /** What the signature covers besides the parameters. Everything, by default. */
  scope?: Scope | undefined
  /** Adds the public key as `@`, which lets a verifier with many keys pick the right one. */
  embedKey?: boolean | undefined
}

const OPTIONS = ['expiresIn', 'expiresAt', 'scope', 'embedKey']
const NEEDS_NO_ESCAPE = /^[\w*.-]+=[\w*.-]*$/

/** Routers rewrite a fragment as `URLSearchParams` spells it, so that is the spelling to sign. */
function respell(pair: Pair): Pair {
  if (NEEDS_NO_ESCAPE.test(pair.raw)) return pair
  const { key, value } = pair
  return { key, value, raw: new URLSearchParams([[key, value]]).toString() }
}

const reservedPair = (key: string, value: string | number): Pair => ({
  key,
  value: `${value}`,
  raw: `${key}=${value}`,
})

/** The link in the spelling to sign, without an old signature. An old expiry stays unless there is a new one. */
function prepare(link: Link, expiry: number | undefined): Signable {
  const { url, prefix, pairs: given } = parseSignable(link)
  const path = escapePath(url.pathname)
  if (path !== url.pathname) url.pathname = path
  const pairs = given
    .filter(({ key }) => !isReserved(key) || (key === EXPIRY && expiry === undefined))
    .map(respell)
  // A malformed expiry that stays would make a link that no one can verify.
  readReserved(pairs, EXPIRY)
  if (expiry !== undefined) pairs.push(reservedPair(EXPIRY, expiry))
  return { url, prefix, pairs }
}

function write({ url, prefix, pairs }: Signable): string {
  const parts = pairs.map((pair) => pair.raw)
  parts[0] = `${cut(url.href, '#')[0]}#${prefix}?${parts[0]}`
  // One `join` makes a flat string. A concatenation would keep all its pieces alive for as long as the link.
  return checkLength(parts.join('&'))
}

/**
 * Signs a link with Ed25519. An old signature is replaced.
 *
 * @example
 * const { privateKey } = await generateKeyPair()
 * const signed = await sign('https://example.com/invite#?team=7', privateKey, { expiresIn: '7d' })
 */
export async function sign(link: Link, privateKey: PrivateKey, options?: SignOptions): Promise<string> {
  const key = await signingKey(privateKey)
  checkOptions(options, OPTIONS)
  const scope = scopeMask(options?.scope ?? FULL_SCOPE)
  const signable = prepare(link, expiryOf(options ?? {}))
  if (scope !== FULL_SCOPE) signable.pairs.push(reservedPair(SCOPE, scope))
  if (options?.embedKey) signable.pairs.push(reservedPair(KEY, publicHalf(key)))

  const message = canonicalString(signable, scope)
  const signature = await key.sign(message)
  if (options?.embedKey && key.claimed) await checkHalvesMatch(key.claimed, message, signature)
  signable.pairs.push(reservedPair(SIGNATURE, signature))
  return write(signable)
}
