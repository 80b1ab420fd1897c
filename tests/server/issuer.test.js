import { defineParams, integer, string } from 'hpurl/schema'
import { createIssuer, memoryLedger, postgresLedger, redisLedger } from 'hpurl/server'
import { generateKeyPair, sign } from 'hpurl/sign'
import { afterEach, expect, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'

const { privateKey, publicKey } = await generateKeyPair()
const url = 'https://app.example/login'
const params = defineParams({ user: integer(), next: string({ default: '/' }) })
const issuerWith = (options) => createIssuer({ url, params, privateKey, ledger: memoryLedger(), ...options })

const START = 1_800_000_000
const setClock = (seconds) => vi.setSystemTime((START + seconds) * 1000)
afterEach(() => vi.useRealTimers())

test('a link is checked any number of times, and redeemed once', async () => {
  setClock(0)
  const logins = issuerWith()
  const link = await logins.issue({ user: 7 })
  const checked = await logins.check(link)
  expect(checked).toEqual({
    values: { user: 7, next: '/' },
    id: expect.any(String),
    expiresAt: new Date((START + 900) * 1000),
  })
  const verdicts = await Promise.all(Array.from({ length: 100 }, () => codeOf(logins.redeem(link))))
  expect(verdicts.sort()).toEqual([...Array(99).fill('ALREADY_USED'), 'ok'])
  expect(await logins.check(link)).toEqual(checked)
})

test('two links for the same values are two, and every spelling of one link is one', async () => {
  setClock(0)
  const logins = issuerWith({ scope: 31 })
  const [link, twin] = [await logins.issue({ user: 7 }), await logins.issue({ user: 7 })]
  await logins.redeem(link)
  const [base, query] = link.split('#?')
  for (const spelling of [
    link.replace('app.example', 'APP.example:443'),
    link.replace('/login', '/x/../login?utm_source=mail'),
    link.replace('$=', '%24='),
    `${base}#top?${query.split('&').reverse().join('&&')}`,
    new URL(link),
  ]) {
    expect(await codeOf(logins.redeem(spelling))).toBe('ALREADY_USED')
  }
  expect(await codeOf(logins.redeem(twin))).toBe('ok')
})

test('a link serves its own purpose and no other', async () => {
  const addresses = [
    '',
    '/',
    '?do=reset',
    '?do=login',
    '#/reset',
    '#/login',
    '#?for=reset',
    '#?for=login',
  ].map((end) => url + end)
  for (const from of [...addresses, 'https://other.example/login']) {
    const link = await issuerWith({ url: from }).issue({ user: 7 })
    // A parameter in the address is one that links must have. They may have others.
    for (const to of addresses.filter((address) => address !== url || !from.includes('#?'))) {
      expect(await codeOf(issuerWith({ url: to }).redeem(link)), `${from} at ${to}`).toBe(
        from === to ? 'ok' : 'WRONG_TARGET',
      )
    }
  }
})

test('a link that is refused is not claimed', async () => {
  const claim = vi.fn(async () => true)
  const logins = issuerWith({ ledger: { claim } })
  const verdictOn = async (fragment, options) =>
    codeOf(logins.redeem(await sign(url + fragment, privateKey, options)))
  expect(await verdictOn('#?user=7', {})).toBe('LIFETIME_TOO_LONG')
  expect(await verdictOn('#?user=7', { expiresIn: '1h' })).toBe('LIFETIME_TOO_LONG')
  expect(await verdictOn('#?user=7', { expiresAt: 1 })).toBe('EXPIRED')
  expect(await verdictOn('#?user=7', { expiresIn: 60, scope: 1 })).toBe('SCOPE_TOO_NARROW')
  expect(await verdictOn('#?user=seven', { expiresIn: 60 })).toBe('INVALID_VALUE')
  expect(await codeOf(logins.redeem((await logins.issue({ user: 7 })).replace('user=7', 'user=1')))).toBe(
    'BAD_SIGNATURE',
  )
  expect(await codeOf(logins.redeem(undefined))).toBe('UNSUPPORTED_LINK')
  expect(claim).not.toHaveBeenCalled()
})

test('a used link stays used through the clock tolerance, and then says whose it was', async () => {
  setClock(0)
  const logins = issuerWith({ expiresIn: 60, clockTolerance: 300 })
  const link = await logins.issue({ user: 7 })
  await logins.redeem(link)
  setClock(359)
  expect(await codeOf(logins.redeem(link))).toBe('ALREADY_USED')
  setClock(360)
  const error = await logins.redeem(link).catch((caught) => caught)
  expect([error.code, +error.expiresAt / 1000, params.read(error).user]).toEqual(['EXPIRED', START + 60, 7])
})

test('a link that expires during its claim does not get in again', async () => {
  setClock(0)
  const memory = memoryLedger()
  let delay = 0
  const claim = (id, expiresAt) => {
    setClock(delay)
    return memory.claim(id, expiresAt)
  }
  const logins = issuerWith({ expiresIn: 60, ledger: { claim } })
  const link = await logins.issue({ user: 7 })
  await logins.redeem(link)
  delay = 61
  expect(await codeOf(logins.redeem(link))).toBe('EXPIRED')
})

test.each(
  Object.entries({
    rejects: () => Promise.reject(new Error('down')),
    throws: () => JSON.parse('{'),
    hangs: () => new Promise(() => {}),
    'answers "OK"': async () => 'OK',
    'answers nothing': async () => {},
  }),
)('nobody gets in when the ledger %s', async (_, claim) => {
  const logins = issuerWith({ ledger: { claim }, ledgerTimeout: 0.05 })
  await expect(logins.redeem(await logins.issue({ user: 7 }))).rejects.toMatchObject({
    code: 'LEDGER_FAILED',
    cause: expect.any(Error),
  })
})

test('without a ledger, a link can be used again', async () => {
  const logins = issuerWith({ ledger: undefined })
  const link = await logins.issue({ user: 7 })
  expect(await logins.redeem(link)).toEqual(await logins.redeem(link))
})

test('keys rotate, and a service without the private key only redeems', async () => {
  const link = await issuerWith().issue({ user: 7 })
  const next = await generateKeyPair()
  expect(await codeOf(issuerWith({ privateKey: next.privateKey }).redeem(link))).toBe('BAD_SIGNATURE')
  expect(
    await codeOf(issuerWith({ privateKey: next.privateKey, publicKeys: [publicKey] }).redeem(link)),
  ).toBe('ok')
  const redeemer = issuerWith({ privateKey: undefined, publicKeys: publicKey })
  expect([await codeOf(redeemer.redeem(link)), await codeOf(redeemer.issue({}))]).toEqual([
    'ok',
    'INVALID_KEY',
  ])
  expect(await codeOf(() => issuerWith({ privateKey: undefined }))).toBe('INVALID_KEY')
})

test('values that do not fit are refused when the link is issued', async () => {
  expect(await codeOf(issuerWith().issue({ user: 'seven' }))).toBe('INVALID_VALUE')
  expect(await codeOf(issuerWith().issue())).toBe('INVALID_VALUE')
  expect(await codeOf(issuerWith({ params: defineParams({ _exp: integer() }) }).issue({ _exp: 1 }))).toBe(
    'INVALID_VALUE',
  )
})

test.each([
  () => createIssuer(),
  () => issuerWith({ leger: memoryLedger() }),
  () => issuerWith({ ledger: memoryLedger }),
  () => issuerWith({ ledger: null }),
  () => issuerWith({ url: '/login' }),
  () => issuerWith({ params: { user: integer() } }),
  () => issuerWith({ expiresIn: 'soon' }),
  () => issuerWith({ ledgerTimeout: 5000 }),
  () => issuerWith({ scope: ['sorted', 'path'] }),
  () => redisLedger('redis://localhost'),
  () => postgresLedger(undefined),
  () => postgresLedger({ query() {} }, { table: 'used; DROP TABLE users' }),
])('%s is refused', async (create) => expect(await codeOf(create)).toBe('INVALID_OPTION'))

test('the memory ledger forgets expired ids, and only those', async () => {
  const ledger = memoryLedger()
  const at = (seconds) => new Date((START + seconds) * 1000)
  setClock(0)
  await ledger.claim('lasting', at(1000))
  let largest = 0
  for (let count = 0; count < 50_000; count++) {
    setClock(count / 1000)
    await ledger.claim(`${count}`, at(count / 1000 + 1))
    largest = Math.max(largest, ledger.size)
  }
  expect(largest).toBeLessThan(2100)
  setClock(999)
  expect([await ledger.claim('lasting', at(1000)), ledger.size]).toEqual([false, 1])
})

test('issue refuses options that it would not follow', async () => {
  const { issue } = issuerWith()
  expect(await codeOf(issue({ user: 7 }, { ttl: '1m' }))).toBe('INVALID_OPTION')
  expect(await codeOf(issue({ user: 7 }, '1m'))).toBe('INVALID_OPTION')
  expect(await Promise.all([{ user: 7 }, { user: 8 }].map(issue))).toHaveLength(2)
})

test('no link goes out that a bad key in the rotation would refuse', async () => {
  for (const oldKey of [undefined, privateKey])
    expect(await codeOf(issuerWith({ publicKeys: [oldKey] }).issue({ user: 7 }))).toBe('INVALID_KEY')
  expect(await codeOf(issuerWith({ publicKeys: [] }).issue({ user: 7 }))).toBe('ok')
})

test("a fragment alone, or a key file's name, is told the way out", async () => {
  const logins = issuerWith()
  await expect(logins.redeem(new URL(await logins.issue({ user: 7 })).hash)).rejects.toThrow('give all of it')
  await expect(issuerWith({ privateKey: './links.key' }).issue({ user: 7 })).rejects.toThrow("a file's name")
})

test("a hash parameter of an issuer's address sets its links apart, both ways", async () => {
  const plain = issuerWith({ url: 'https://app.example/auth' })
  const leave = issuerWith({ url: 'https://app.example/auth#?do=leave' })
  expect(await codeOf(plain.redeem(await leave.issue({ user: 7 })))).toBe('WRONG_TARGET')
  expect(await codeOf(leave.redeem(await plain.issue({ user: 7 })))).toBe('WRONG_TARGET')
  expect(await codeOf(leave.redeem(await leave.issue({ user: 7 })))).toBe('ok')
})
