import crypto from 'node:crypto'
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import { runVectors } from '../support/run-vectors.js'
import { ALL_PASS, vectors } from '../support/vectors.js'

const published = createRequire(import.meta.url)('hpurl/vectors/signatures.json')

const RESERVED = {
  $: /^[\w-]{85}[AQgw]$/,
  '@': /^[\w-]{42}[AEIMQUYcgkosw048]$/,
  '!': /^([1-9]?\d|1[01]\d|12[0-7])$/,
  _exp: /^\d{1,12}$/,
}
const SMALL_ORDER = /^(0[01]0{62}|ecf{60}7f|c7176a703d4dd84f|26e8958fc2b227b0)/
const decodedKey = (pair) => [...new URLSearchParams(`?${pair}`).keys()][0]

/** The choices of a right verifier. Each wrong one replaces one of them. */
const RIGHT = {
  sortKey: decodedKey,
  compare: (a, b) => (a < b ? -1 : Number(a > b)),
  isWeak: (key) => SMALL_ORDER.test(Buffer.from(key, 'base64url').toString('hex')),
  required: (options) => options.require ?? 0,
  isFile: (url) => url.protocol === 'file:',
  reserved: RESERVED,
}

const WRONG = {
  'sorts by raw key': { sortKey: (pair) => pair.split('=')[0] },
  'sorts by UTF-8': { compare: (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)) },
  'leaves + in keys undecoded': { sortKey: (pair) => decodedKey(pair.replaceAll('+', '%2B')) },
  'accepts a small-order key': { isWeak: () => false },
  'ignores require': { required: () => 0 },
  'accepts file:': { isFile: () => false },
  'accepts an _exp of any length': { reserved: { ...RESERVED, _exp: /^\d+$/ } },
}

function canonicalOf(url, prefix, pairs, scope, { sortKey, compare }) {
  const list = (items) =>
    (scope & 1 ? items.toSorted((a, b) => compare(sortKey(a), sortKey(b))) : items).join('&')
  const search = list(url.search.slice(1).split('&').filter(Boolean))
  const slots = [url.protocol.slice(0, -1), url.hostname, url.port, url.pathname, search, prefix]
  const [scheme, host, port, path, query, top] = slots.map((text, index) =>
    scope & (2 << index) ? text : '',
  )
  return `${scheme}://${host}:${port}${path}?${query}#${top}?${list(pairs.filter((pair) => decodedKey(pair) !== '$'))}`
}

/** A verifier written from the manual's profile. It shares no code with the package. */
function verdictOf({ link, publicKey = published.publicKey, options = {} }, rules) {
  if (rules.isWeak(publicKey)) return 'INVALID_KEY'
  const url = URL.canParse(link) && new URL(link)
  if (!url.hostname || rules.isFile(url) || url.username || url.password || url.hash.includes(':~:'))
    return 'UNSUPPORTED_LINK'
  const [, prefix, query] = /^#?([^?]*)\??(.*)/.exec(url.hash)
  const pairs = query.split('&').filter(Boolean)
  const valuesOf = (key) =>
    pairs.filter((pair) => decodedKey(pair) === key).map((pair) => pair.replace(/^[^=]*=?/, ''))
  if (!valuesOf('$').length) return 'UNSIGNED'
  for (const [key, pattern] of Object.entries(rules.reserved)) {
    if (valuesOf(key).some((value, index) => index > 0 || !pattern.test(value))) return 'MALFORMED'
  }
  const [[signature], [named = publicKey], [scope = 127], [expiry = Infinity]] = ['$', '@', '!', '_exp'].map(
    valuesOf,
  )
  if (named !== publicKey) return 'UNTRUSTED_KEY'
  const key = crypto.createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: publicKey }, format: 'jwk' })
  const message = Buffer.from(canonicalOf(url, prefix, pairs, scope, rules))
  if (!crypto.verify(null, message, key, Buffer.from(signature, 'base64url'))) return 'BAD_SIGNATURE'

  const { origin, path, maxLifetime = Infinity, clockTolerance = 0 } = options
  if ((rules.required(options) | (origin ? 14 : 0) | (path ? 16 : 0)) & ~scope) return 'SCOPE_TOO_NARROW'
  if ((origin && origin !== url.origin) || (path && path !== url.pathname)) return 'WRONG_TARGET'
  if (expiry > published.now + clockTolerance + maxLifetime) return 'LIFETIME_TOO_LONG'
  return published.now - clockTolerance >= expiry ? 'EXPIRED' : 'ok'
}

const cases = [
  ...published.signing.map(({ signed }) => ({ link: signed, expect: 'ok' })),
  ...published.verifying,
]
const failuresOf = (rules) => cases.filter((vector) => verdictOf(vector, rules) !== vector.expect)

test('the package passes the vectors', async () => expect(await runVectors(vectors)).toEqual(ALL_PASS))

test('a verifier written from the profile passes them', () => expect(failuresOf(RIGHT)).toEqual([]))

test.each(Object.entries(WRONG))('they catch one that %s', (_, fault) => {
  expect(failuresOf({ ...RIGHT, ...fault })).not.toEqual([])
})
