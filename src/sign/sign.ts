import { type Expiry, expiryOf } from '../base/time.js'
import { cut, type Link } from '../core/link.js'
import { canonicalString } from './canonical.js'
import { invalidKey } from './key-text.js'
import type { PrivateKey } from './key-types.js'
import { signingKey } from './private-key.js'
import { isReserved, readReserved } from './reserved.js'
import { FULL_SCOPE, type Scope, scopeMask } from './scope.js'
import { checkLength, type Pair, parseSignable } from './signable.js'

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

/** Routers rewrite a fragment as `URLSearchParams` spells it, so that is the spelling to sign. */
const respell = (pair: Pair): Pair =>
  /^[\w*.-]+=[\w*.-]*$/.test(pair[2])
    ? pair
    : [pair[0], pair[1], `${new URLSearchParams([[pair[0], pair[1]]])}`]

/**
 * Signs a link with Ed25519. An old signature is replaced.
 *
 * @example
 * const { privateKey } = await generateKeyPair()
 * const signed = await sign('https://example.com/invite#?team=7', privateKey, { expiresIn: '7d' })
 */
export async function sign(link: Link, privateKey: PrivateKey, options: SignOptions = {}): Promise<string> {
  const key = await signingKey(privateKey)
  const scope = scopeMask(options.scope ?? FULL_SCOPE)
  const expiry = expiryOf(options)
  const [url, prefix, given] = parseSignable(link)
  // Node, Chromium and Firefox disagree on whether to escape these two.
  if (/[\^|]/.test(url.pathname)) url.pathname = url.pathname.replace(/[\^|]/g, encodeURIComponent)

  const pairs = given
    .filter((pair) => (pair[0] === '_exp' ? expiry === undefined : !isReserved(pair[0])))
    .map(respell)
  // A malformed `_exp` that stays would make a link that no one can verify.
  readReserved(pairs, '_exp')
  const append = (name: string, value: string | number): number =>
    pairs.push([name, `${value}`, `${name}=${value}`])
  if (expiry !== undefined) append('_exp', expiry)
  if (scope !== FULL_SCOPE) append('!', scope)
  if (options.embedKey) {
    append(
      '@',
      key.publicKey ?? invalidKey('embedKey needs the public key too: pass { privateKey, publicKey }'),
    )
  }
  append('$', await key.sign(canonicalString(url, prefix, pairs, scope)))
  const spelled = pairs.map((pair) => pair[2])
  spelled[0] = `${cut(url.href, '#')[0]}#${prefix}?${spelled[0]}`
  // One `join` makes a flat string. A concatenation would keep all its pieces alive for as long as the link.
  return checkLength(spelled.join('&'))
}
