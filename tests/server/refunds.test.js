// A use that nobody got in with comes back.
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'

const { privateKey } = await generateKeyPair()
const issuerOn = (ledger) =>
  createIssuer({
    url: 'https://app.example/login',
    params: defineParams({ user: integer() }),
    privateKey,
    ledger,
  })

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }))
afterEach(() => vi.useRealTimers())

/** Two servers on one ledger. While `line.isDown`, the first one's claims fail, and wait in `line.unsent`. */
async function setUp() {
  const ledger = memoryLedger()
  const line = { isDown: true, unsent: [] }
  async function claim(...given) {
    if (!line.isDown) return ledger.claim(...given)
    line.unsent.push(() => ledger.claim(...given))
    throw new Error('down')
  }
  const [flaky, other] = [{ ...ledger, claim }, issuerOn(ledger)]
  return { line, flaky, logins: issuerOn(flaky), other, link: await other.issue({ user: 7 }) }
}

const twice = async (issuer, link) => [await codeOf(issuer.redeem(link)), await codeOf(issuer.redeem(link))]

test.each(['before', 'after', 'never'])('on another server, if the claim arrives %s', async (arrival) => {
  const { line, logins, other, link } = await setUp()
  expect(await codeOf(logins.redeem(link))).toBe('LEDGER_FAILED')
  if (arrival === 'before') await line.unsent[0]()
  await vi.advanceTimersByTimeAsync(5000)
  line.isDown = false
  await vi.advanceTimersByTimeAsync(500)
  if (arrival === 'after') for (const send of line.unsent) await send()
  expect(await twice(other, link)).toEqual(['ok', 'ALREADY_USED'])
  expect(vi.getTimerCount()).toBe(0)
})

test('on the same server, at once', async () => {
  const { line, logins, link } = await setUp()
  expect(await twice(logins, link)).toEqual(['LEDGER_FAILED', 'LEDGER_FAILED'])
  await line.unsent[0]()
  line.isDown = false
  expect((await logins.status(link)).usesLeft).toBe(1)
  expect(await twice(logins, link)).toEqual(['ok', 'ALREADY_USED'])
})

test('but not a use that somebody else got in with', async () => {
  const { line, logins, other, link } = await setUp()
  await codeOf(logins.redeem(link))
  await other.redeem(link)
  line.isDown = false
  await vi.advanceTimersByTimeAsync(500)
  expect(await codeOf(other.redeem(link))).toBe('ALREADY_USED')
})

test('nor the use of a link that was revoked meanwhile', async () => {
  const { line, logins, other, link } = await setUp()
  await codeOf(logins.redeem(link))
  await line.unsent[0]()
  await other.revoke(link)
  line.isDown = false
  await vi.advanceTimersByTimeAsync(500)
  expect(await codeOf(other.redeem(link))).toBe('REVOKED')
})

test('the tries are spaced, and end when the ledger would have forgotten the link', async () => {
  const { line, logins, link } = await setUp()
  await codeOf(logins.redeem(link))
  await vi.advanceTimersByTimeAsync(10_000)
  expect(line.unsent.length).toBeLessThan(30)
  vi.setSystemTime(Date.now() + 4_500_000)
  await vi.advanceTimersByTimeAsync(500)
  expect(vi.getTimerCount()).toBe(0)
})

test('a ledger for one call is not asked again after that call', async () => {
  const { line, flaky, other, link } = await setUp()
  expect(await codeOf(other.redeem(link, { ledger: flaky }))).toBe('LEDGER_FAILED')
  await vi.advanceTimersByTimeAsync(5000)
  expect(line.unsent).toHaveLength(1)
})

test.each([[[]], [[1, 0]], [undefined]])('an areClaimed that gives %j lets nobody in', async (answer) => {
  const logins = issuerOn({ claim: async () => false, areClaimed: async () => answer })
  expect(await codeOf(logins.redeem(await logins.issue({ user: 7 })))).toBe('LEDGER_FAILED')
})
