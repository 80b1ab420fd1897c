import { createHmac, hkdfSync } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { get } from 'hpurl'
import { defineParams, string } from 'hpurl/schema'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { codeOf } from '../support/platform.js'
import { jwkOf } from '../support/run-vectors.js'

const { seed, publicKey, now, nonce, issuing, redeeming } = JSON.parse(
  readFileSync('tests/vectors/issuer.json', 'utf8'),
)
const params = defineParams({ user: string(), note: string() })

const issuerOf = ({ issuer: { secrets, ...options }, state }, more) =>
  createIssuer({ params, ...(secrets && { secret: secrets, boundTo: () => state }), ...more, ...options })

beforeAll(() => {
  vi.setSystemTime(now * 1000)
  vi.spyOn(crypto, 'getRandomValues').mockReturnValue(Buffer.from(nonce, 'hex'))
})
afterAll(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test.each(issuing)('issuing: $name', async (vector) => {
  const issuer = issuerOf(vector, { privateKey: jwkOf(seed, publicKey) })
  expect(await issuer.issue(vector.values, vector.options)).toBe(vector.link)
})

test.each(issuing.filter(({ state }) => state))("the profile's digest: $name", ({ issuer, state, link }) => {
  const key = hkdfSync('sha256', Buffer.from(issuer.secrets[0], 'base64url'), '', 'hpurl/state', 32)
  const hmac = createHmac('sha256', Buffer.from(key))
  for (const text of [issuer.purpose ?? '', nonce, ...state])
    hmac.update(`${Buffer.byteLength(text)}:${text},`)
  expect(get(link, '_state')).toBe(hmac.digest().toString('hex', 0, 16))
})

test.each(redeeming)('redeeming: $name', async (vector) => {
  const { append, claimed = [], id, user, usesLeft } = vector
  const ledger = claimed ? memoryLedger() : { claim: () => Promise.reject(new Error('down')) }
  for (const held of claimed ?? []) await ledger.claim(held, new Date((now + 60) * 1000))
  const issuer = issuerOf(vector, { publicKeys: publicKey, ledger })
  const link = vector.link + (append?.text.repeat(append.times) ?? '')
  if (vector.expect === 'ok')
    expect(await issuer.status(link)).toMatchObject({ id, values: { user }, usesLeft })
  expect(await codeOf(issuer.redeem(link))).toBe(vector.expect)
})

test('each verdict of the profile has a vector', () => {
  const verdicts = readFileSync('docs/profile.md', 'utf8').match(/(?<=`)[A-Z][A-Z_]{5,}(?=`)/g)
  expect(new Set(redeeming.map((vector) => vector.expect))).toEqual(new Set(['ok', ...verdicts]))
})
