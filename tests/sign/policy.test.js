import { defineParams, string } from 'hpurl/schema'
import { generateKeyPair, sign, verify } from 'hpurl/sign'
import { createSignedStore, memoryAdapter } from 'hpurl/store'
import { expect, onTestFinished, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'

const { privateKey, publicKey } = await generateKeyPair()
const LINK = 'https://shop.example:8443/cart/7?z=1&b=2#summary?qty=3&item=tea'
const signed = await sign(LINK, privateKey, { expiresAt: 1000 })
const view = defineParams({ item: string() })

test.each([
  ['https://app.example/login', { origin: 'HTTPS://App.Example:443/', path: '/login' }, 'ok'],
  [
    'https://app.example/login',
    { origin: ['https://a.example', new URL('https://app.example')], path: ['/', '/login'] },
    'ok',
  ],
  ['https://bücher.example/städte/a^b', { origin: 'https://bücher.example', path: '/städte/a^b' }, 'ok'],
  ['myapp://open/doc', { origin: 'myapp://open', path: '/doc' }, 'ok'],
  ['myapp://open/doc', { origin: 'other://open' }, 'WRONG_TARGET'],
  ['http://app.example/', { origin: 'https://app.example' }, 'WRONG_TARGET'],
  ['https://app.example.evil.example/', { origin: 'https://app.example' }, 'WRONG_TARGET'],
  ['https://app.example/', { origin: [] }, 'WRONG_TARGET'],
  ...['/unsubscribe', '/login/', '/Login', '/login/x', '//login', '/login/../x'].map((path) => [
    `https://app.example${path}`,
    { path: '/login' },
    'WRONG_TARGET',
  ]),
])('%s with %j is %s', async (link, options, verdict) => {
  expect(await codeOf(verify(await sign(link, privateKey), publicKey, options))).toBe(verdict)
})

test.each([
  ['protocol', 2],
  ['hostname', 4],
  ['port', 8],
  ['path', 16],
])('origin and path need the %s covered', async (name, bit) => {
  const link = await sign(LINK, privateKey, { scope: 127 - bit })
  await expect(verify(link, publicKey, { origin: 'https://other.example', path: '/other' })).rejects.toThrow(
    `omits ${name}`,
  )
})

test('verdicts come in their order', async () => {
  const lasting = await sign(LINK, privateKey)
  expect(await codeOf(verify(lasting, publicKey, { path: '/', maxLifetime: '1h' }))).toBe('WRONG_TARGET')
  expect(await codeOf(verify(lasting, publicKey, { maxLifetime: '1h' }))).toBe('LIFETIME_TOO_LONG')
  expect(await codeOf(verify(signed, publicKey, { maxLifetime: '1h' }))).toBe('EXPIRED')
})

test("the tolerance covers a signer's clock that is ahead or behind", async () => {
  const at = (now) => codeOf(verify(signed, publicKey, { now, maxLifetime: '1m', clockTolerance: '30s' }))
  expect(await Promise.all([909, 910, 1029.9, 1030].map(at))).toEqual([
    'LIFETIME_TOO_LONG',
    'ok',
    'ok',
    'EXPIRED',
  ])
})

test('only EXPIRED carries the parameters', async () => {
  const errorOf = (link, options) => verify(link, publicKey, options).catch((error) => error)
  const expired = await errorOf(signed, { clockTolerance: 30 })
  expect([expired.expiresAt, { ...expired.params }, view.read(expired)]).toEqual([
    new Date(1e6),
    { qty: '3', item: 'tea' },
    { item: 'tea' },
  ])
  expect((await errorOf(signed.replace('tea', 'gin'))).params).toBeUndefined()
  expect((await errorOf(signed, { path: '/' })).params).toBeUndefined()
})

test.each([
  [127, LINK],
  [31, 'https://shop.example:8443/cart/7#?qty=3&item=tea'],
  [21, '//shop.example/cart/7#?qty=3&item=tea'],
  [17, '/cart/7#?qty=3&item=tea'],
  [0, '#?qty=3&item=tea'],
])('at scope %i, url is %s', async (scope, url) => {
  expect((await verify(await sign(LINK, privateKey, { scope }), publicKey)).url).toBe(url)
})

test('id is the same for every spelling, and another for another link', async () => {
  const idOf = async (link) => (await verify(link, publicKey, { now: 0 })).id
  const spellings = [
    signed,
    signed.replace('shop', 'SHOP'),
    signed.replace('z=1&b=2', 'b=2&&z=1'),
    signed.replace('$', '%24'),
    `${signed}&`,
  ]
  const others = [await sign(LINK, privateKey), await sign(`${LINK}s`, privateKey, { expiresAt: 1000 })]
  expect(new Set(await Promise.all(spellings.map(idOf))).size).toBe(1)
  expect(new Set(await Promise.all([signed, ...others].map(idOf))).size).toBe(3)
})

test.each([
  ['https://shop.example'],
  [['path']],
  ...['', null, 7, 'shop.example', 'localhost:3000', 'https://shop.example/cart'].map((origin) => [
    { origin },
  ]),
  ...['', null, /cart/, 'cart', '/cart?x', 'https://shop.example/cart'].map((path) => [{ path }]),
  ...[null, 'long', -1, Number.NaN, {}].flatMap((value) => [
    [{ maxLifetime: value }],
    [{ clockTolerance: value }],
  ]),
  ...[
    'orgin',
    'Origin',
    'origins',
    'host',
    'audience',
    'pathname',
    'pth',
    'maxLiftime',
    'max_lifetime',
    'maxAge',
    'expiresIn',
    'required',
    'requier',
    'scope',
  ].map((name) => [{ [name]: 'x' }]),
])('the options %j are refused', async (options) => {
  expect(await codeOf(verify(signed, publicKey, options))).toBe('INVALID_OPTION')
})

test('signed state lasts through the clock tolerance, and no longer', async () => {
  vi.setSystemTime(1010e3)
  onTestFinished(vi.useRealTimers)
  const check = (link) => verify(link, publicKey, { path: '/cart/7', clockTolerance: 30 })
  const store = createSignedStore(view, check, { adapter: memoryAdapter(signed) })
  await expect.poll(() => store.get().values).toEqual({ item: 'tea' })
  vi.setSystemTime(1030e3)
  expect(store.get().values).toBeUndefined()
  await expect.poll(() => store.get().error?.params.item).toBe('tea')
  expect(await codeOf(() => createSignedStore(view, check, { origin: 'https://shop.example' }))).toBe(
    'INVALID_OPTION',
  )
})

test.each([{ url: 'https://a.example/login' }, { ledger: {} }, { once: true }, { singleUse: true }])(
  'verify refuses %j, which only an issuer follows',
  async (options) => {
    const keys = await generateKeyPair()
    const link = await sign('https://a.example/#?a=1', keys.privateKey)
    await expect(verify(link, keys.publicKey, options)).rejects.toThrow('Unknown option')
  },
)

test('an unknown option gives one warning, which names the nearest known one', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const options = { now: 0, allowedOrigins: ['https://other.example'], tolerance: 5, unset: undefined }
  await verify(signed, publicKey, options)
  await verify(signed, publicKey, options)
  await sign(LINK, privateKey, { includeKey: true })
  expect(warn.mock.calls.map(([warning]) => warning.match(/"\w+"/g).join(' '))).toEqual([
    '"allowedOrigins" "origin"',
    '"tolerance" "clockTolerance"',
    '"includeKey" "embedKey"',
  ])
})

test.each(['1y', '1 year', '6mo'])('the duration %s is refused with the way out', async (expiresIn) => {
  await expect(sign(LINK, privateKey, { expiresIn })).rejects.toThrow("'365d'")
})
