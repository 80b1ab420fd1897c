import crypto from 'node:crypto'
import fc from 'fast-check'
import { get, update } from 'hpurl'
import { canonicalize, generateKeyPair, scopeNames, sign, verify } from 'hpurl/sign'
import { expect, test } from 'vitest'
import { wellFormedText } from '../support/arbitraries.js'
import { codeOf } from '../support/platform.js'

const { privateKey, publicKey } = await generateKeyPair()
const other = await generateKeyPair()
const LINK = 'https://shop.example:8443/cart/7?z=1&b=2#summary?qty=3&item=tea'

const privateObject = crypto.createPrivateKey(privateKey)
const publicObject = crypto.createPublicKey(privateObject)

test('verify gives the parameters without the reserved ones', async () => {
  const link = await sign(`${LINK}&item=2&__proto__=x`, privateKey, {
    embedKey: true,
    scope: 95,
    expiresAt: new Date(4e12),
  })
  const { params, ...rest } = await verify(link, [other.publicKey, publicKey])
  expect(Object.entries(params)).toEqual([
    ['qty', '3'],
    ['item', 'tea'],
    ['__proto__', 'x'],
  ])
  expect(rest).toEqual({
    entries: [
      ['qty', '3'],
      ['item', 'tea'],
      ['item', '2'],
      ['__proto__', 'x'],
    ],
    id: expect.stringMatching(/^[\w-]{42}$/),
    url: 'https://shop.example:8443/cart/7#summary?qty=3&item=tea&item=2&__proto__=x',
    scope: 95,
    key: publicKey,
    expiresAt: new Date(4e12),
  })
})

test('in every scope, a covered change fails and an uncovered one passes', async () => {
  const changes = {
    protocol: ['https:', 'http:'],
    hostname: ['shop.', 'shoq.'],
    port: ['8443', '8444'],
    path: ['/cart/7', '/cart/8'],
    search: ['z=1', 'z=2'],
    prefix: ['#summary', '#pay'],
  }
  const property = fc.asyncProperty(wellFormedText, async (note) => {
    for (let scope = 0; scope < 128; scope++) {
      const link = await sign(update(LINK, { note }), privateKey, { scope })
      const verdict = (from, to) => codeOf(verify(link.replace(from, to), publicKey))
      const covered = scopeNames(scope)
      expect((await verify(link, publicKey)).params.note).toBe(note)
      expect(await verdict('qty=3', 'qty=4')).toBe('BAD_SIGNATURE')
      expect(await verdict('qty=3&item=tea', 'item=tea&qty=3')).toBe(
        covered.includes('sorted') ? 'ok' : 'BAD_SIGNATURE',
      )
      for (const [part, [from, to]] of Object.entries(changes)) {
        expect(await verdict(from, to)).toBe(covered.includes(part) ? 'BAD_SIGNATURE' : 'ok')
      }
    }
  })
  await fc.assert(property, { numRuns: 4 })
})

test('require names what is missing', async () => {
  const narrow = await sign(LINK, privateKey, { scope: ['sorted', 'path'] })
  await expect(verify(narrow, publicKey, { require: ['path', 'hostname'] })).rejects.toMatchObject({
    code: 'SCOPE_TOO_NARROW',
    message: 'The signature omits hostname',
  })
  expect(await codeOf(verify(narrow, publicKey, { require: 16 }))).toBe('ok')
})

test('expiry counts from now, replaces an old one, and says when it came', async () => {
  const link = await sign(`${LINK}&_exp=soon`, privateKey, { expiresIn: '15m' })
  expect(get(link, '_exp') - Date.now() / 1000).toBeCloseTo(900, -2)
  await expect(verify(await sign(LINK, privateKey, { expiresAt: 1e9 }), publicKey)).rejects.toThrow(
    '2001-09-09T01:46:40',
  )
})

test.each([
  [{ scope: 128 }],
  [{ scope: 1.5 }],
  [{ scope: ['host'] }],
  [{ scope: 'path' }],
  [{ expiresAt: 1.8e12 }],
  [{ expiresAt: new Date('x') }],
  [{ expiresIn: 'soon' }],
  [{ expiresIn: -1 }],
  [{ expiresIn: 0 }],
  ['7d'],
  [900],
  [new Date(4e12)],
  [['path']],
  ...[
    'expires',
    'expiry',
    'exp',
    'expiresin',
    'expires_in',
    'exipresIn',
    'ttl',
    'maxAge',
    'maxLifetime',
    'validFor',
    'scpoe',
  ].map((name) => [{ [name]: '7d' }]),
  [{ expiresIn: 1, expiresAt: 1 }],
])('the option %j is refused', async (options) =>
  expect(await codeOf(sign(LINK, privateKey, options))).toBe('INVALID_OPTION'),
)

test.each([
  ['/p#?a=1', 'UNSUPPORTED_LINK'],
  ['mailto:a@b.example#?a=1', 'UNSUPPORTED_LINK'],
  ['file://host/p', 'UNSUPPORTED_LINK'],
  ['https://u@a.example/', 'UNSUPPORTED_LINK'],
  ['https://a.example/#:\t~:text=x', 'UNSUPPORTED_LINK'],
  [undefined, 'UNSUPPORTED_LINK'],
  [Symbol('link'), 'UNSUPPORTED_LINK'],
  [Object.create(null), 'UNSUPPORTED_LINK'],
  ['https://a.example/#?_exp=soon', 'MALFORMED'],
])('signing %j gives %s', async (link, code) => expect(await codeOf(sign(link, privateKey))).toBe(code))

test('a link that is, or would become, too long is refused', async () => {
  const longest = `https://a.example/#?a=${'x'.repeat(2 ** 21 - 22)}`
  expect(await codeOf(sign(longest, privateKey))).toBe('TOO_LARGE')
  expect(await codeOf(verify(`${longest}x`, publicKey))).toBe('TOO_LARGE')
  expect(await codeOf(verify(await sign(longest.slice(0, -89), privateKey), publicKey))).toBe('ok')
})

test('calls that overlap, on short and long links, keep their own messages', async () => {
  const lengths = [1, 4000, ...Array.from({ length: 12 }, (_, n) => 4070 + n), 9000, 2]
  const links = lengths.map((length) => `https://a.example/#?a=${'x'.repeat(length)}`)
  const all = await Promise.all(links.map((link) => sign(link, privateKey)))
  const byNode = (link) =>
    crypto.verify(
      null,
      Buffer.from(canonicalize(link)),
      publicObject,
      Buffer.from(get(link, '$'), 'base64url'),
    )
  expect(all.filter((link) => !byNode(link))).toEqual([])
  const tampered = all.map((link) => link.replace('x&$', 'y&$'))
  const verdicts = await Promise.all([...all, ...tampered].map((link) => codeOf(verify(link, publicKey))))
  expect(verdicts).toEqual([...all.map(() => 'ok'), ...all.map(() => 'BAD_SIGNATURE')])
})

test('dot segments are resolved as browsers resolve them', async () => {
  const link = await sign('https://a.example/a/.x/../b/./c', privateKey)
  expect(link).toMatch(/^https:\/\/a.example\/a\/b\/c#/)
  expect(await codeOf(verify(link.replace('/b/', '/.x/../b/'), publicKey))).toBe('ok')
})

test("a caller's own settings pass beside the options", async () => {
  const settings = {
    key: 'k',
    json: true,
    export: 'csv',
    port: 80,
    store: {},
    request: {},
    expires: undefined,
  }
  const link = await sign(LINK, privateKey, settings)
  expect([await sign(LINK, privateKey, null), await codeOf(verify(link, publicKey, settings))]).toEqual([
    link,
    'ok',
  ])
})
