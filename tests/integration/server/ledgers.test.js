import { fork } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { postgresLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startPostgres, startRedis } from '../../../scripts/servers.js'
import { codeOf } from '../../support/platform.js'
import { CLIENTS, loginsWith } from './clients.js'

const { privateKey, publicKey } = await generateKeyPair()
const [, TABLE_IN_MANUAL] = /```sql\n(.*?)```/s.exec(readFileSync('docs/server.md', 'utf8'))
const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000)

describe.each([
  ['node-redis', startRedis],
  ['ioredis', startRedis],
  ['pg', startPostgres],
])('%s', (name, start) => {
  let server
  let connection
  const loginsOf = (options) => loginsWith({ privateKey, ledger: connection.ledger, ...options })

  beforeAll(async () => {
    server = await start()
    connection = await CLIENTS[name](server.url)
    if (name === 'pg') await connection.client.query(TABLE_IN_MANUAL)
  }, 600_000)
  afterAll(async () => {
    await connection?.close()
    await server?.remove()
  })

  test('1,000 redeems of one link from four processes give one success', async () => {
    const redeemer = new URL('redeemer.js', import.meta.url)
    const children = Array.from({ length: 4 }, () =>
      fork(redeemer, [name, server.url, publicKey, 250], { execArgv: [] }),
    )
    const nextMessages = () => Promise.all(children.map(async (child) => (await once(child, 'message'))[0]))
    await nextMessages()
    const link = await loginsOf().issue({ user: 7 })
    for (const child of children) child.send(link)
    expect((await nextMessages()).flat().sort()).toEqual([...Array(999).fill('ALREADY_USED'), 'ok'])
  })

  test('nobody gets in while the server is dead, and no used link after it restarts', async () => {
    const logins = loginsOf()
    const [refused, unused, ...used] = await Promise.all(
      Array.from({ length: 52 }, (_, user) => logins.issue({ user })),
    )
    await Promise.all(used.map(logins.redeem))
    await server.kill()
    expect(await codeOf(loginsOf({ ledgerTimeout: 0.5 }).redeem(refused))).toBe('LEDGER_FAILED')
    await server.start()
    await expect.poll(() => codeOf(logins.redeem(used[0])), { timeout: 60_000 }).toBe('ALREADY_USED')
    expect(await Promise.all(used.map((link) => codeOf(logins.redeem(link))))).toEqual(
      used.map(() => 'ALREADY_USED'),
    )
    expect(await codeOf(logins.redeem(unused))).toBe('ok')
  })

  test('an id is only text', async () => {
    const id = "a'); DROP TABLE hpurl_used_links; --\r\nFLUSHALL\r\n"
    const claim = () => connection.ledger.claim(id, inSeconds(60))
    expect([await claim(), await claim()]).toEqual([true, false])
  })

  if (name === 'pg') {
    test('old rows go, and others stay', async () => {
      const { client, ledger } = connection
      await ledger.claim('old', inSeconds(-60))
      await ledger.claim('current', inSeconds(60))
      await ledger.claim('next', inSeconds(60))
      const { rows } = await client.query("SELECT id FROM hpurl_used_links WHERE id IN ('old', 'current')")
      expect(rows).toEqual([{ id: 'current' }])
    })

    test('a missing table is named, and a table of your own works', async () => {
      const logins = loginsOf({ ledger: postgresLedger(connection.client, { table: 'public.user' }) })
      const link = await logins.issue({ user: 7 })
      await expect(logins.redeem(link)).rejects.toThrow('relation "public.user" does not exist')
      await connection.client.query('CREATE TABLE "user" (LIKE hpurl_used_links INCLUDING ALL)')
      expect([await codeOf(logins.redeem(link)), await codeOf(logins.redeem(link))]).toEqual([
        'ok',
        'ALREADY_USED',
      ])
    })
  } else {
    test('a key lasts through the clock tolerance, and no longer than a margin', async () => {
      const logins = loginsOf({ expiresIn: 600, clockTolerance: 300 })
      const { id, expiresAt } = await logins.redeem(await logins.issue({ user: 7 }))
      const left = await connection.client.ttl(`hpurl:used:${id}`)
      expect(left).toBeGreaterThanOrEqual((expiresAt - Date.now()) / 1000 + 300)
      expect(left).toBeLessThan(960)
    })

    test('nobody gets in while the server hangs', async () => {
      const logins = loginsOf({ ledgerTimeout: 0.5 })
      server.signal('SIGSTOP')
      const verdict = await codeOf(logins.redeem(await logins.issue({ user: 7 })))
      server.signal('SIGCONT')
      expect(verdict).toBe('LEDGER_FAILED')
    })
  }
})
