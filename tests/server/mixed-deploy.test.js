// Servers of this version and of the last release, side by side. The integration tests add the shared ledgers.
import * as schema from 'hpurl/schema'
import { generateSealKey } from 'hpurl/seal'
import * as server from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { afterEach, expect, test, vi } from 'vitest'
import { lastRelease } from '../support/last-release.js'
import { codeOf } from '../support/platform.js'

const { privateKey } = await generateKeyPair()
const issuersOf =
  ({ createIssuer, defineParams, integer }) =>
  (options) =>
    createIssuer({
      url: 'https://app.example/account',
      params: defineParams({ user: integer() }),
      privateKey,
      ...options,
    })
const released = await lastRelease()
const [old, current] = [issuersOf(released), issuersOf({ ...schema, ...server })]

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test.each([{}, { scope: 31, expiresIn: '1d' }, { url: 'https://app.example/a?b=1#/c?do=leave&do=now' }])(
  'a link with no new option is spelled as before: %j',
  async (options) => {
    vi.setSystemTime(1_800_000_000_000)
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.fill(7))
    const link = await old(options).issue({ user: 7 })
    expect(await current({ ...options, required: ['user'] }).issue({ user: 7 })).toBe(link)
    expect(await current(options).check(link)).toEqual(await old(options).check(link))
  },
)

test.each([
  ['a purpose', { purpose: 'reset' }],
  ['a state', { secret: generateSealKey(), boundTo: () => 'hash' }],
  ['uses', {}, { uses: 5 }],
])('the last release refuses a link with %s', async (_, options, forLink) =>
  expect(await codeOf(old().redeem(await current(options).issue({ user: 7 }, forLink)))).toBe('WRONG_TARGET'),
)

test("the last release's memory ledger serves both, and a revoked link passes neither", async () => {
  const ledger = released.memoryLedger()
  const [used, revoked] = [await old().issue({ user: 7 }), await old().issue({ user: 7 })]
  await current({ ledger }).redeem(used)
  await current({ ledger }).revoke(revoked)
  for (const issuer of [old({ ledger }), current({ ledger })])
    for (const link of [used, revoked]) expect(await codeOf(issuer.redeem(link))).toBe('ALREADY_USED')
})
