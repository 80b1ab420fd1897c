import { testLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { startRedis, startRedisCluster, startRedisSentinel } from '../../../scripts/servers.js'
import { lastRelease } from '../../support/last-release.js'
import { codeOf } from '../../support/platform.js'
import { CLIENTS, loginsWith } from './clients.js'

const { privateKey } = await generateKeyPair()
const [single, cluster, sentinel] = await Promise.all([
  startRedis(),
  startRedisCluster(),
  startRedisSentinel(),
])
afterAll(() => Promise.all([single, cluster, sentinel].map((servers) => servers.remove())))

async function connect(name, url, options, issuerOptions) {
  const { client, ledger, close } = await CLIENTS[name](url, options)
  onTestFinished(close)
  return { client, ledger, logins: loginsWith({ privateKey, ledger, ...issuerOptions }) }
}

test.each([
  ['node-redis', single.url, [single]],
  ['node-redis pool', single.url, [single]],
  ['node-redis Cluster', cluster.url, cluster.nodes],
  ['node-redis Sentinel', sentinel.url, [sentinel.master]],
  ['ioredis', single.url, [single]],
  ['ioredis Cluster', cluster.url, cluster.nodes],
  ['ioredis Sentinel', sentinel.url, [sentinel.master]],
])(
  '%s keeps the contract, with and without a keyPrefix, and writes only under it',
  async (name, url, nodes) => {
    for (const keyPrefix of [undefined, 'app:']) {
      for (const node of nodes) node.ask('flushall')
      const { ledger, logins } = await connect(name, url, { keyPrefix })
      expect(await testLedger(ledger)).toHaveLength(9)
      const link = await logins.issue({ user: 7 }, { uses: 20 })
      await logins.redeem(link)
      expect((await logins.status(link)).usesLeft).toBe(19)
      await logins.revoke(link)
      expect(await codeOf(logins.redeem(link))).toBe('REVOKED')
      for (const node of nodes) {
        const starts = node.ask('keys', '*').match(/^.*hpurl:used:/gm)
        expect(new Set(starts)).toEqual(new Set([`${keyPrefix ?? ''}hpurl:used:`]))
      }
    }
  },
)

test("a link that the last release recorded outside node-redis's keyPrefix stays used", async () => {
  const { client, logins } = await connect('node-redis', single.url, { keyPrefix: 'app:' })
  const link = await logins.issue({ user: 7 })
  const { id, expiresAt } = await logins.check(link)
  await (await lastRelease()).redisLedger(client).claim(id, expiresAt)
  expect(single.ask('keys', `*${id}*`).trim()).toBe(`hpurl:used:${id}`)
  expect([await codeOf(logins.redeem(link)), (await logins.status(link)).usesLeft]).toEqual([
    'ALREADY_USED',
    0,
  ])
})

test.each(['node-redis', 'ioredis'])('%s needs only SET and GET, under its keyPrefix', async (name) => {
  single.ask('acl', 'setuser', 'app', 'on', '>secret', '~app:*', '+set', '+get', '+@connection', '+info')
  const { ledger } = await connect(name, single.url.replace('//', '//app:secret@'), { keyPrefix: 'app:' })
  expect(await testLedger(ledger)).toHaveLength(9)
})

test.each([
  [300, 3600],
  [7200, 7200],
])(
  'with a tolerance of %i s, a key lasts %i s past the expiry, and a margin',
  async (clockTolerance, hold) => {
    const { client, logins } = await connect('ioredis', single.url, {}, { expiresIn: 600, clockTolerance })
    const { id, expiresAt } = await logins.redeem(await logins.issue({ user: 7 }))
    const left = await client.ttl(`hpurl:used:${id}`)
    expect(left).toBeGreaterThanOrEqual((expiresAt - Date.now()) / 1000 + hold)
    expect(left).toBeLessThan(660 + hold)
  },
)

test.each(['node-redis', 'ioredis'])(
  '%s: nobody gets in while the server hangs, and the link works afterwards',
  async (name) => {
    const { ledger, logins } = await connect(name, single.url)
    await ledger.whenReachable()
    const link = await logins.issue({ user: 7 })
    single.signal('SIGSTOP')
    const verdict = await codeOf(loginsWith({ privateKey, ledger, ledgerTimeout: 0.5 }).redeem(link))
    single.signal('SIGCONT')
    expect(verdict).toBe('LEDGER_FAILED')
    await expect.poll(() => codeOf(logins.redeem(link)), { timeout: 60_000 }).toBe('ok')
  },
)

test.each(['node-redis', 'ioredis'])('%s: no claim waits in the offline queue', async (name) => {
  const { client, ledger, logins } = await connect(name, single.url)
  await ledger.whenReachable()
  const link = await logins.issue({ user: 7 })
  const noticed = new Promise((resolve) => client.once('reconnecting', resolve))
  await single.kill()
  await noticed
  expect(await codeOf(loginsWith({ privateKey, ledger, ledgerTimeout: 0.1 }).redeem(link))).toBe(
    'LEDGER_FAILED',
  )
  await single.start()
  await expect.poll(() => client.ping().catch(String), { timeout: 60_000 }).toBe('PONG')
  expect(single.ask('keys', `*${(await logins.check(link)).id}*`).trim()).toBe('')
  expect(await codeOf(logins.redeem(link))).toBe('ok')
})

test('after Sentinel has promoted the replica, used links stay used and others work', async () => {
  const names = ['node-redis Sentinel', 'ioredis Sentinel']
  const issuers = await Promise.all(
    names.map(async (name) => (await connect(name, sentinel.url, {}, { ledgerTimeout: 2 })).logins),
  )
  const used = await loginsWith({ privateKey }).issue({ user: 7 })
  const eventually = (work) => expect.poll(work, { timeout: 100_000, interval: 200 })
  await eventually(() => codeOf(issuers[0].redeem(used))).toBe('ok')
  const { id } = await issuers[0].check(used)
  await eventually(() => sentinel.replica.ask('exists', `hpurl:used:${id}`).trim()).toBe('1')
  await sentinel.master.kill()
  for (const logins of issuers) {
    const link = await logins.issue({ user: 8 })
    await eventually(() => codeOf(logins.redeem(link))).toBe('ok')
    await eventually(() => codeOf(logins.redeem(used))).toBe('ALREADY_USED')
  }
})
