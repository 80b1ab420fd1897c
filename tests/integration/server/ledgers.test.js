// What holds for every client of a server. postgres.test.js, redis.test.js and sqlite.test.js have the rest.
import { testLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { startPostgres, startRedis } from '../../../scripts/servers.js'
import { lastRelease } from '../../support/last-release.js'
import { codeOf } from '../../support/platform.js'
import { CLIENTS, LOGINS, loginsWith, TABLE_IN_MANUAL } from './clients.js'
import { startProxy } from './proxy.js'
import { startRedeemer } from './redeemers.js'

const { privateKey, publicKey } = await generateKeyPair()
const released = await lastRelease()
const eventually = (work) => expect.poll(() => codeOf(work), { timeout: 60_000 })

describe.each([
  ['node-redis', startRedis],
  ['ioredis', startRedis],
  ['pg', startPostgres],
  ['postgres.js', startPostgres],
])('%s', (name, start) => {
  let server
  let connection
  const loginsOf = (options) => loginsWith({ privateKey, ledger: connection.ledger, ...options })

  beforeAll(async () => {
    server = await start()
    connection = await CLIENTS[name](server.url)
    await connection.query?.(TABLE_IN_MANUAL)
  }, 600_000)
  afterAll(async () => {
    await connection?.close()
    await server?.remove()
  })

  test('it keeps the contract', async () => expect(await testLedger(connection.ledger)).toHaveLength(9))

  test('1,000 redeems of one link from four processes give as many successes as it has uses', async () => {
    const redeemers = await Promise.all(
      Array.from({ length: 4 }, () => startRedeemer(name, server.url, publicKey)),
    )
    for (const uses of [1, 30]) {
      const links = Array(250).fill(await loginsOf().issue({ user: 7 }, uses > 1 ? { uses } : {}))
      const verdicts = await Promise.all(redeemers.map((redeemer) => redeemer.redeem('patient', links)))
      expect(verdicts.flat().sort()).toEqual([
        ...Array(1000 - uses).fill('ALREADY_USED'),
        ...Array(uses).fill('ok'),
      ])
    }
  })

  test('nobody gets in while the server is dead; afterwards used links stay used, and refused ones work', async () => {
    const logins = loginsOf()
    const issue = (count) => Promise.all(Array.from({ length: count }, (_, user) => logins.issue({ user })))
    const [used, refused] = [await issue(50), await issue(50)]
    const verdictsOn = async (links, issuer) =>
      new Set(await Promise.all(links.map((link) => codeOf(issuer.redeem(link)))))
    await Promise.all(used.map(logins.redeem))
    await server.kill()
    expect(await verdictsOn(refused, loginsOf({ ledgerTimeout: 0.5 }))).toEqual(new Set(['LEDGER_FAILED']))
    await server.start()
    await eventually(() => logins.redeem(used[0])).toBe('ALREADY_USED')
    expect(await verdictsOn(used, logins)).toEqual(new Set(['ALREADY_USED']))
    for (const link of refused) await eventually(() => logins.redeem(link)).toBe('ok')
    expect(await verdictsOn(refused, logins)).toEqual(new Set(['ALREADY_USED']))
  })

  test('if the connection drops once the claim has arrived, one attempt gets in, at the latest the next', async () => {
    const proxy = await startProxy(server.url)
    const { ledger, close } = await CLIENTS[name](proxy.url)
    onTestFinished(() => Promise.all([close(), proxy.close()]))
    const logins = loginsOf({ ledger })
    const link = await logins.issue({ user: 7 })
    proxy.arm('cut after')
    const verdicts = []
    for (let attempt = 0; attempt < 3; attempt++) verdicts.push(await codeOf(logins.redeem(link)))
    // ioredis sends the claim again by itself.
    expect(verdicts).toEqual(
      name === 'ioredis' ? ['ok', 'ALREADY_USED', 'ALREADY_USED'] : ['LEDGER_FAILED', 'ok', 'ALREADY_USED'],
    )
  })

  test('a link with 1,000 uses is counted and revoked', async () => {
    const logins = loginsOf()
    const link = await logins.issue({ user: 7 }, { uses: 1000 })
    await Promise.all([logins.redeem(link), logins.redeem(link)])
    expect((await logins.status(link)).usesLeft).toBe(998)
    await logins.revoke(link)
    expect([await codeOf(logins.redeem(link)), await codeOf(logins.status(link))]).toEqual([
      'REVOKED',
      'REVOKED',
    ])
  })

  if (name === 'postgres.js') return

  test('beside a server of the last release, a link is used once, and a revoked one never', async () => {
    const ledger = released[name === 'pg' ? 'postgresLedger' : 'redisLedger'](connection.client)
    const params = released.defineParams({ user: released.integer() })
    const [old, current] = [released.createIssuer({ ...LOGINS, params, privateKey, ledger }), loginsOf()]
    for (const issuer of [old, current]) {
      const issue = () => issuer.issue({ user: 7 })
      for (const [first, second] of [
        [old, current],
        [current, old],
      ]) {
        const link = await issue()
        expect([await codeOf(first.redeem(link)), await codeOf(second.redeem(link))]).toEqual([
          'ok',
          'ALREADY_USED',
        ])
        expect((await current.status(link)).usesLeft).toBe(0)
      }
      const [revoked, raced] = [await issue(), await issue()]
      await current.revoke(revoked)
      expect(await codeOf(old.redeem(revoked))).toBe('ALREADY_USED')
      const verdicts = await Promise.all(
        Array.from({ length: 40 }, (_, at) => codeOf([old, current][at % 2].redeem(raced))),
      )
      expect(verdicts.sort()).toEqual([...Array(39).fill('ALREADY_USED'), 'ok'])
    }
  })
})
