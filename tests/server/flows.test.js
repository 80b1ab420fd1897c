// Purposes, required values, bound states, lifetimes, uses and revoking.
import { get, getAll, update } from 'hpurl'
import { defineParams, integer, string } from 'hpurl/schema'
import { generateSealKey } from 'hpurl/seal'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { generateKeyPair, sign } from 'hpurl/sign'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'

const { privateKey } = await generateKeyPair()
const secret = generateSealKey()
const url = 'https://app.example/account'
const params = defineParams({ user: integer(), next: string({ default: '/' }) })
const issuerWith = (options) => createIssuer({ url, params, privateKey, ledger: memoryLedger(), ...options })
const signed = (fragment) => sign(url + fragment, privateKey, { expiresIn: 60 })
const inTurn = async (count, work) => {
  const verdicts = []
  while (verdicts.length < count) verdicts.push(await codeOf(work))
  return verdicts
}

const START = 1_800_000_000
const setClock = (seconds) => vi.setSystemTime((START + seconds) * 1000)
afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test('only an issuer with the same purpose takes a link', async () => {
  const purposes = [undefined, 'login', 'Login', 'reset']
  for (const from of purposes) {
    const link = await issuerWith({ purpose: from }).issue({ user: 7 })
    expect(get(link, '_for')).toBe(from ?? null)
    for (const to of purposes)
      expect(await codeOf(issuerWith({ purpose: to }).redeem(link))).toBe(from === to ? 'ok' : 'WRONG_TARGET')
  }
  const unsubscribe = await signed('#?user=7&action=unsubscribe')
  expect(await codeOf(issuerWith({ purpose: 'login' }).redeem(unsubscribe))).toBe('WRONG_TARGET')
})

test('a required value is needed to issue and to redeem', async () => {
  const logins = issuerWith({ required: ['user'] })
  for (const values of [{}, { user: undefined }, { user: null }])
    await expect(logins.issue(values)).rejects.toMatchObject({ code: 'INVALID_VALUE', message: /"user"/ })
  expect(await codeOf(logins.redeem(await issuerWith().issue({})))).toBe('INVALID_VALUE')
  expect((await logins.redeem(await logins.issue({ user: 0 }))).values.user).toBe(0)
})

describe('boundTo', () => {
  test('a link is good while its state is the same, and holds nothing of it', async () => {
    const hashes = new Map([[7, 'first-hash']])
    const resets = issuerWith({ secret, boundTo: async ({ user }) => hashes.get(user) })
    const [link, twin] = [await resets.issue({ user: 7 }), await resets.issue({ user: 7 })]
    expect(link).not.toContain('hash')
    expect(get(link, '_state')).not.toBe(get(twin, '_state'))
    await resets.redeem(link)
    for (const hash of ['second-hash', undefined, null]) {
      hashes.set(7, hash)
      for (const call of [resets.check, resets.status, resets.redeem])
        expect([await codeOf(call(link)), await codeOf(call(twin))]).toEqual(['REVOKED', 'REVOKED'])
    }
    hashes.set(7, 'first-hash')
    expect(await codeOf(resets.redeem(twin))).toBe('ok')
    expect(await codeOf(resets.issue({ user: 8 }))).toBe('INVALID_VALUE')
  })

  test('it sees the same values at both ends, and only those of a sound link', async () => {
    setClock(0)
    const boundTo = vi.fn(() => 'state')
    const resets = issuerWith({ secret, boundTo, purpose: 'reset' })
    const link = await resets.issue({ user: 7 })
    await resets.redeem(link)
    await resets.revoke(link)
    for (const bad of [link.replace('user=7', 'user=1'), await signed('#?user=7')])
      expect(await codeOf(resets.redeem(bad))).not.toBe('ok')
    setClock(900)
    expect(await codeOf(resets.redeem(link))).toBe('EXPIRED')
    expect(boundTo.mock.calls).toEqual(Array(2).fill([{ user: 7, next: '/' }, undefined]))
  })

  test('a context binds a link to a browser, and another browser does not use it up', async () => {
    const logins = issuerWith({ secret, boundTo: ({ user }, cookie) => [`${user}`, cookie] })
    const link = await logins.issue({ user: 7 }, { context: 'mine' })
    for (const context of ['theirs', undefined])
      expect(await codeOf(logins.redeem(link, { context }))).toBe('REVOKED')
    for (const call of [logins.check, logins.status, logins.redeem])
      expect(await codeOf(call(link, { context: 'mine' }))).toBe('ok')
  })

  test('if it throws, that is the error, and the link is not used up', async () => {
    const boundTo = vi.fn(async () => 'state')
    const resets = issuerWith({ secret, boundTo })
    const link = await resets.issue({ user: 7 })
    boundTo.mockRejectedValueOnce(new Error('the database is down'))
    await expect(resets.redeem(link)).rejects.toThrow('the database is down')
    expect(await codeOf(resets.redeem(link))).toBe('ok')
  })

  test.each([[7], [{}], [[]], [['a', 7]], [new Date(0)], [false]])('%j is no state', async (state) =>
    expect(await codeOf(issuerWith({ secret, boundTo: () => state }).issue({ user: 7 }))).toBe(
      'INVALID_OPTION',
    ),
  )

  test('a secret works in each of its forms, and a password is none', async () => {
    const issuerOn = (given) => issuerWith({ secret: given, boundTo: () => 'state' })
    const link = await issuerOn([secret, generateSealKey()]).issue({ user: 7 })
    const bytes = Buffer.from(secret, 'base64url')
    const cryptoKey = (extractable) =>
      crypto.subtle.importKey('raw', bytes, 'AES-GCM', extractable, ['encrypt'])
    for (const form of [`${secret}\n`, bytes, await cryptoKey(true), [generateSealKey(), secret]])
      expect(await codeOf(issuerOn(form).check(link))).toBe('ok')
    for (const form of ['hunter2', await cryptoKey(false)])
      expect(await codeOf(issuerOn(form).check(link))).toBe('INVALID_KEY')
  })
})

test('a link may ask for its own lifetime, up to maxLifetime', async () => {
  setClock(0)
  const invitations = issuerWith({ maxLifetime: '30d' })
  const lifeOf = async (options, issuer = invitations) =>
    (await issuer.check(await issuer.issue({ user: 7 }, options))).expiresAt / 1000 - START
  expect([
    await lifeOf(),
    await lifeOf({ expiresIn: '30d' }),
    await lifeOf({ expiresAt: START + 5 }),
  ]).toEqual([900, 30 * 86_400, 5])
  expect(await lifeOf(undefined, issuerWith({ maxLifetime: 60 }))).toBe(60)
  expect(await codeOf(lifeOf({ expiresIn: 30 * 86_400 + 1 }))).toBe('LIFETIME_TOO_LONG')
  expect(await codeOf(lifeOf({ expiresIn: '16m' }, issuerWith()))).toBe('LIFETIME_TOO_LONG')
  expect(await codeOf(lifeOf({ expiresAt: START }))).toBe('INVALID_OPTION')
})

/** The memory ledger's own claim is called with no timer and no claimant. This one takes the plain way. */
const wrapped = (ledger) => ({ ...ledger, claim: (...given) => ledger.claim(...given) })

describe.each([
  ['the memory ledger', memoryLedger, 'REVOKED'],
  ['a wrapper around it', () => wrapped(memoryLedger()), 'REVOKED'],
  ['a ledger with only claim', () => ({ claim: wrapped(memoryLedger()).claim }), 'ALREADY_USED'],
])('with %s', (_, newLedger, revokedCode) => {
  test.each([1, 5, 11, 40])('a link for %i works that often, however many race', async (uses) => {
    const invitations = issuerWith({ ledger: newLedger() })
    const link = await invitations.issue({ user: 7 }, { uses })
    const verdicts = await Promise.all(Array.from({ length: 50 }, () => codeOf(invitations.redeem(link))))
    expect(verdicts.sort()).toEqual([...Array(50 - uses).fill('ALREADY_USED'), ...Array(uses).fill('ok')])
  })

  test.each([undefined, 5, 40])(
    'a revoked link for %s is refused on every server, and its twin is not',
    async (uses) => {
      const ledger = newLedger()
      const [here, there] = [issuerWith({ ledger }), issuerWith({ ledger })]
      const [link, twin] = [await here.issue({ user: 7 }, { uses }), await here.issue({ user: 7 }, { uses })]
      if (uses) await there.redeem(link)
      await here.revoke(link.replace('$=', '%24='))
      await here.revoke(link)
      expect([await codeOf(there.redeem(link)), await codeOf(there.redeem(twin))]).toEqual([
        revokedCode,
        'ok',
      ])
    },
  )
})

test('status counts down, and uses nothing up', async () => {
  const invitations = issuerWith()
  const link = await invitations.issue({ user: 7 }, { uses: 2 })
  const checked = await invitations.check(link)
  for (const usesLeft of [2, 1, 0]) {
    expect([await invitations.status(link), await invitations.status(link)]).toEqual(
      Array(2).fill({ ...checked, usesLeft }),
    )
    expect(await codeOf(invitations.redeem(link))).toBe(usesLeft ? 'ok' : 'ALREADY_USED')
  }
})

test('REVOKED comes after EXPIRED and before ALREADY_USED', async () => {
  setClock(0)
  const logins = issuerWith()
  const link = await logins.issue({ user: 7 })
  await logins.redeem(link)
  await logins.revoke(link)
  expect([await codeOf(logins.redeem(link)), await codeOf(logins.status(link))]).toEqual([
    'REVOKED',
    'REVOKED',
  ])
  setClock(900)
  expect([await codeOf(logins.redeem(link)), await codeOf(logins.revoke(link))]).toEqual(['EXPIRED', 'ok'])
  expect(await codeOf(logins.revoke(link.replace('user=7', 'user=1')))).toBe('BAD_SIGNATURE')
})

test('what a ledger is needed for is refused without one', async () => {
  const plain = issuerWith({ ledger: undefined })
  const [link, counted] = [await plain.issue({ user: 7 }), await plain.issue({ user: 7 }, { uses: 1 })]
  expect((await plain.status(link)).usesLeft).toBe(Infinity)
  const claimOnly = { ledger: { claim: async () => true } }
  for (const call of [
    () => plain.revoke(link),
    () => plain.redeem(counted),
    () => plain.status(link, claimOnly),
  ])
    expect(await codeOf(call)).toBe('INVALID_OPTION')
})

test("a ledger for one call stands in for the issuer's", async () => {
  const [own, ledger] = [memoryLedger(), memoryLedger()]
  const logins = issuerWith({ ledger: own })
  const link = await logins.issue({ user: 7 })
  expect(await inTurn(2, () => logins.redeem(link, { ledger }))).toEqual(['ok', 'ALREADY_USED'])
  await logins.revoke(link, { ledger })
  expect([await codeOf(logins.status(link, { ledger })), own.size]).toEqual(['REVOKED', 0])
})

test('a used link stays used when a deploy raises the tolerance', async () => {
  setClock(0)
  const ledger = memoryLedger()
  const link = await issuerWith().issue({ user: 7 })
  await issuerWith({ ledger }).redeem(link)
  setClock(900 + 3599)
  expect(await codeOf(issuerWith({ ledger, clockTolerance: '1h' }).redeem(link))).toBe('ALREADY_USED')
})

test("an issuer's own parameter may have a mark's name", async () => {
  const own = defineParams({ _for: string(), _uses: string(), _state: string() })
  const issuer = issuerWith({ params: own })
  const link = await issuer.issue({ _for: 'a', _uses: '9', _state: 'c' })
  expect(getAll(link, '_purpose')).toEqual([])
  expect((await issuer.redeem(link)).values).toEqual({ _for: 'a', _uses: '9', _state: 'c' })
  expect(await codeOf(issuer.redeem(link))).toBe('ALREADY_USED')
  expect(await codeOf(issuer.redeem(await issuerWith().issue({}, { uses: 2 })))).toBe('WRONG_TARGET')
  expect(await codeOf(issuer.issue({}, { uses: 2 }))).toBe('INVALID_OPTION')
})

test.each([
  { url: [url, 'https://other.example/'] },
  { url: [url] },
  { purpose: '' },
  { purpose: ['login'] },
  { purpose: 'login', url: update(url, { _for: 'reset' }) },
  { required: 'user' },
  { required: ['usr'] },
  { boundTo: () => '' },
  { boundTo: 'passwordHash', secret },
  { maxLifetime: 0 },
  { maxLifetime: '1m', expiresIn: '2m' },
])('the options %j are refused', async (options) =>
  expect(await codeOf(() => issuerWith(options))).toBe('INVALID_OPTION'),
)

test.each([0, -1, 1.5, 1001, Infinity, '5', null])('%s is no number of uses', async (uses) =>
  expect(await codeOf(issuerWith().issue({ user: 7 }, { uses }))).toBe('INVALID_OPTION'),
)

test('a slip in the options of a call is refused or named', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const logins = issuerWith()
  const link = await logins.issue({ user: 7 })
  for (const options of [{ leger: memoryLedger() }, { ledger: {} }, memoryLedger(), { client: {} }])
    expect(await codeOf(logins.redeem(link, options))).toBe('INVALID_OPTION')
  await logins.redeem(link, { myContext: 1 })
  expect(warn).toHaveBeenLastCalledWith(expect.stringMatching(/"myContext".*"context"/))
})
