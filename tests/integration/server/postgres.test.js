import { readFileSync } from 'node:fs'
import { sql } from 'drizzle-orm'
import { drizzle as drizzleOnPg } from 'drizzle-orm/node-postgres'
import { drizzle as drizzleOnPostgresJs } from 'drizzle-orm/postgres-js'
import { transformSync } from 'esbuild'
import { generateSealKey } from 'hpurl/seal'
import { postgresLedger, testLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { CompiledQuery, Kysely, PostgresDialect } from 'kysely'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { startPostgres } from '../../../scripts/servers.js'
import { codeOf } from '../../support/platform.js'
import { CLIENTS, loginsWith, TABLE_IN_MANUAL } from './clients.js'

const { privateKey } = await generateKeyPair()
const server = await startPostgres()
const [pg, postgresJs] = [await CLIENTS.pg(server.url), await CLIENTS['postgres.js'](server.url)]
const drizzled = await CLIENTS['postgres.js'](server.url)
afterAll(() => Promise.all([pg, postgresJs, drizzled].map(({ close }) => close())).then(server.remove))
await pg.query(`${TABLE_IN_MANUAL} CREATE TABLE resets (id int)`)

const logins = loginsWith({ privateKey, ledger: pg.ledger })
const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000)
const countOf = async (rows) => Number((await pg.query(`SELECT count(*) FROM ${rows}`))[0].count)

/** The function of that name, as the manual has it. */
async function recipe(name) {
  const blocks = [...readFileSync('docs/ledgers.md', 'utf8').matchAll(/```ts\n(.*?)```/gs)].map(
    ([, code]) => code,
  )
  const { code } = transformSync(
    blocks.find((block) => block.includes(`${name}<`) || block.includes(`${name} =`)),
    { loader: 'ts', format: 'cjs' },
  )
  const modules = { 'hpurl/server': { postgresLedger }, 'drizzle-orm': { sql }, kysely: { CompiledQuery } }
  const module = {}
  new Function('module', 'require', code)(module, (path) => modules[path])
  return module.exports[name]
}

const byDrizzle = (db, text) => db.execute(sql.raw(text))

test.each([
  ['withPg', 'pg', pg.client, (client, text) => client.query(text)],
  ['withPostgresJs', 'postgres.js', postgresJs.client, (client, text) => client.unsafe(text)],
  ['withDrizzle', 'pg', drizzleOnPg(pg.client), byDrizzle],
  ['withDrizzle', 'postgres.js', drizzleOnPostgresJs(drizzled.client), byDrizzle],
  [
    'withKysely',
    'pg',
    new Kysely({ dialect: new PostgresDialect({ pool: pg.client }) }),
    (db, text) => db.executeQuery(CompiledQuery.raw(text)),
  ],
])(
  "the manual's %s, on %s: the link and the work commit or roll back together",
  async (name, _, database, run) => {
    await pg.query('TRUNCATE resets')
    const inTransaction = await recipe(name)
    const link = await logins.issue({ user: 7 }, { uses: 2 })
    const work = ({ user }, transaction) => run(transaction, `INSERT INTO resets VALUES (${user})`)
    const failing = (...given) => work(...given).then(() => Promise.reject(new Error('too weak')))
    await expect(inTransaction(database, logins, link, failing)).rejects.toThrow('too weak')
    expect([(await logins.status(link)).usesLeft, await countOf('resets')]).toEqual([2, 0])

    const verdicts = await Promise.all(
      Array.from({ length: 8 }, () => codeOf(inTransaction(database, logins, link, work))),
    )
    expect(verdicts.sort()).toEqual([...Array(6).fill('ALREADY_USED'), 'ok', 'ok'])
    expect([(await logins.status(link)).usesLeft, await countOf('resets')]).toEqual([0, 2])
    await logins.revoke(link)
    expect(await codeOf(inTransaction(database, logins, link, work))).toBe('REVOKED')
  },
)

test("with the manual's lock, one of two reset links that race changes the password", async () => {
  await pg.query("CREATE TABLE users (id int, password_hash text); INSERT INTO users VALUES (7, 'old')")
  const [withPg, boundTo] = [await recipe('withPg'), await recipe('passwordState')]
  const resets = loginsWith({ privateKey, ledger: pg.ledger, secret: generateSealKey(), boundTo })
  const issue = () => resets.issue({ user: 7 }, { context: pg.client })
  const [first, second] = [await issue(), await issue()]
  const change = (_, client) => client.query("UPDATE users SET password_hash = 'new'")
  let late
  await withPg(pg.client, resets, first, async (values, client) => {
    late = codeOf(withPg(pg.client, resets, second, change))
    await expect.poll(() => countOf('pg_locks WHERE NOT granted'), { timeout: 30_000 }).toBe(1)
    await change(values, client)
  })
  expect(await late).toBe('REVOKED')
})

describe.each(['serializable', 'repeatable read'])('under %s', (isolation) => {
  const setting = `-c default_transaction_isolation=${isolation.replace(' ', '\\ ')}`
  const OLD_ROWS = "hpurl_used_links WHERE id LIKE 'old-%'"

  async function setUp(name) {
    await pg.query(`INSERT INTO hpurl_used_links
      SELECT 'old-' || gen_random_uuid(), now() - interval '1 day' FROM generate_series(1, 2500)`)
    const options =
      name === 'pg' ? { options: setting } : { connection: { default_transaction_isolation: isolation } }
    const strict = await CLIENTS[name](server.url, { max: 20, ...options })
    onTestFinished(strict.close)
    expect(await strict.query('SHOW transaction_isolation')).toEqual([{ transaction_isolation: isolation }])
    const links = await Promise.all(
      Array.from({ length: 200 }, (_, user) => logins.issue({ user }, user % 2 ? { uses: 5 } : {})),
    )
    return { strict, links }
  }

  test.each(['pg', 'postgres.js'])(
    '200 links at once on a pool of %s succeed, and old rows go',
    async (name) => {
      const { strict, links } = await setUp(name)
      const { redeem } = loginsWith({ privateKey, ledger: strict.ledger })
      expect(await Promise.all(links.map((link) => codeOf(redeem(link))))).toEqual(Array(200).fill('ok'))
      await expect.poll(() => countOf(OLD_ROWS), { timeout: 60_000 }).toBe(0)
      expect(await testLedger(strict.ledger)).toHaveLength(9)
    },
  )

  test('200 links at once, each in its transaction, succeed, and sweep removes old rows', async () => {
    const [{ strict, links }, withPg] = [await setUp('pg'), await recipe('withPg')]
    const work = ({ user }, client) => client.query('INSERT INTO resets VALUES ($1)', [user])
    const verdicts = await Promise.all(links.map((link) => codeOf(withPg(strict.client, logins, link, work))))
    expect(verdicts).toEqual(Array(200).fill('ok'))
    await strict.ledger.sweep()
    expect(await countOf(OLD_ROWS)).toBe(0)
  })
})

test('old rows go, and others stay', async () => {
  await pg.ledger.claim('old', inSeconds(-60))
  await pg.ledger.claim('current', inSeconds(60))
  await pg.ledger.claim('next', inSeconds(60))
  expect(await pg.query("SELECT id FROM hpurl_used_links WHERE id IN ('old', 'current')")).toEqual([
    { id: 'current' },
  ])
})

test('a missing table is named, and a table of your own works', async () => {
  const own = loginsWith({ privateKey, ledger: postgresLedger(pg.client, { table: 'public.user' }) })
  const link = await own.issue({ user: 7 })
  await expect(own.redeem(link)).rejects.toThrow('relation "public.user" does not exist')
  await pg.query('CREATE TABLE "user" (LIKE hpurl_used_links INCLUDING ALL)')
  expect([await codeOf(own.redeem(link)), await codeOf(own.redeem(link))]).toEqual(['ok', 'ALREADY_USED'])
})

test('a client that gives only a rowCount still works', async () => {
  const query = async (text, values) => ({ rowCount: (await pg.client.query(text, values)).rowCount })
  expect(await testLedger(postgresLedger({ query }))).toHaveLength(9)
})
