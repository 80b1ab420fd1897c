// Trusted keys that come from a function.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer } from 'hpurl/server'
import { generateKeyPair, sign, toJwks } from 'hpurl/sign'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'

const url = 'https://app.example/login'
const issuerWith = (options) =>
  createIssuer({ url, params: defineParams({ user: integer() }), expiresIn: '1h', ...options })
const [first, second, third] = await Promise.all([generateKeyPair(), generateKeyPair(), generateKeyPair()])
const linkBy = ({ privateKey }, embedKey) => sign(`${url}#?user=7`, privateKey, { expiresIn: '1h', embedKey })
const wait = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000)

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }))
afterEach(() => vi.useRealTimers())

function setUp(options, embedKey) {
  const publicKeys = vi.fn(() => toJwks(first.publicKey))
  const { redeem } = issuerWith({ publicKeys, ...options })
  return { publicKeys, verdictOn: async (pair) => codeOf(redeem(await linkBy(pair, embedKey))) }
}

test.each([
  [false, 'BAD_SIGNATURE'],
  [true, 'UNTRUSTED_KEY'],
])(
  'a new key is fetched at once, and unknown ones ask once in 5 seconds (embedKey: %s)',
  async (embedKey, refusal) => {
    const { publicKeys, verdictOn } = setUp({}, embedKey)
    const many = async (pair) => new Set(await Promise.all(Array.from({ length: 20 }, () => verdictOn(pair))))
    expect([await many(first), publicKeys.mock.calls.length]).toEqual([new Set(['ok']), 1])
    publicKeys.mockReturnValue([first.publicKey, second.publicKey])
    expect([await many(second), publicKeys.mock.calls.length]).toEqual([new Set(['ok']), 2])
    publicKeys.mockReturnValue(third.publicKey)
    await wait(4.9)
    expect([await many(third), publicKeys.mock.calls.length]).toEqual([new Set([refusal]), 2])
    await wait(0.1)
    expect([await verdictOn(third), await verdictOn(first), publicKeys.mock.calls.length]).toEqual([
      'ok',
      refusal,
      3,
    ])
  },
)

test('a key that was withdrawn is trusted for 10 minutes at most', async () => {
  const { publicKeys, verdictOn } = setUp()
  await verdictOn(first)
  publicKeys.mockReturnValue(second.publicKey)
  await wait(599)
  expect(await verdictOn(first)).toBe('ok')
  await wait(1)
  expect(await verdictOn(first)).toBe('BAD_SIGNATURE')
})

test.each([
  ['rejects', () => Promise.reject(new Error('down'))],
  ['gives no key', () => ({ keys: [] })],
  ['gives a page', () => '<!doctype html>'],
])('while the function %s, known keys work, and other links get no verdict', async (_, broken) => {
  const { publicKeys, verdictOn } = setUp({ privateKey: third.privateKey })
  await verdictOn(first)
  publicKeys.mockImplementation(broken)
  const verdicts = [
    await verdictOn(second),
    await verdictOn(second),
    await verdictOn(first),
    await verdictOn(third),
  ]
  expect([verdicts, publicKeys.mock.calls.length]).toEqual([['UNAVAILABLE', 'UNAVAILABLE', 'ok', 'ok'], 2])
  await wait(600)
  expect([await verdictOn(first), await verdictOn(third)]).toEqual(['UNAVAILABLE', 'ok'])
  publicKeys.mockReturnValue(second.publicKey)
  await wait(5)
  expect(await verdictOn(second)).toBe('ok')
})

test('a function that never answers is given 5 seconds', async () => {
  const { publicKeys, verdictOn } = setUp()
  const asked = new Promise((resolve) => publicKeys.mockImplementation(() => new Promise(() => resolve())))
  const verdict = verdictOn(first)
  await asked
  await wait(5)
  expect(await verdict).toBe('UNAVAILABLE')
})

test("the function is not asked to issue, for the issuer's own links, or for a link with no signature", async () => {
  const publicKeys = vi.fn()
  const logins = issuerWith({ privateKey: first.privateKey, publicKeys })
  await logins.redeem(await logins.issue({ user: 7 }))
  expect([await codeOf(logins.redeem(url)), publicKeys.mock.calls]).toEqual(['UNSIGNED', []])
})

test('a list of keys that is changed in place counts from then on', async () => {
  const publicKeys = [first.publicKey]
  const { verdictOn } = setUp({ publicKeys })
  expect(await verdictOn(second)).toBe('BAD_SIGNATURE')
  publicKeys[0] = second.publicKey
  expect([await verdictOn(second), await verdictOn(first)]).toEqual(['ok', 'BAD_SIGNATURE'])
})

test('a list whose last key is commented out leaves the issuer its own', async () => {
  const issuer = issuerWith({ privateKey: first.privateKey, publicKeys: `# ${second.publicKey}\n` })
  expect(await codeOf(issuer.check(await issuer.issue({ user: 7 })))).toBe('ok')
  expect(await codeOf(issuer.check(await linkBy(second)))).toBe('BAD_SIGNATURE')
  const keyless = issuerWith({ publicKeys: `# ${second.publicKey}\n` })
  expect(await codeOf(keyless.check(await linkBy(second)))).toBe('INVALID_KEY')
})

test.each([
  ['/*', '*/'],
  ['<!--', '-->'],
])('a key between %s and %s is not trusted', async (open, close) => {
  const issuer = issuerWith({ publicKeys: [first.publicKey, open, second.publicKey, close].join('\r\n') })
  await expect(issuer.check(await linkBy(second))).rejects.toThrow(`Cannot tell if the key after "${open}"`)
  const commented = issuerWith({ publicKeys: [open, 'Our keys', close, first.publicKey].join('\n') })
  expect(await codeOf(commented.check(await linkBy(first)))).toBe('ok')
})

test('an issuer whose own key is revoked issues nothing', async () => {
  const publicKeys = `${second.publicKey}\n@revoked ${first.publicKey}`
  const issuer = issuerWith({ privateKey: first.privateKey, publicKeys })
  await expect(issuer.issue({ user: 7 })).rejects.toThrow("revokes the issuer's own")
})

test('a key set is taken as text, and an address or a response is named as such', async () => {
  const body = JSON.stringify(await toJwks(first.publicKey))
  const link = await linkBy(first)
  expect(await codeOf(issuerWith({ publicKeys: async () => body }).check(link))).toBe('ok')
  await expect(issuerWith({ publicKeys: () => new Response(body) }).check(link)).rejects.toThrow('a Response')
  expect(() => issuerWith({ publicKeys: 'https://auth.example/jwks.json' })).toThrow('fetches nothing')
})
