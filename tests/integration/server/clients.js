import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { defineParams, integer } from 'hpurl/schema'
import { createIssuer, memoryLedger, postgresLedger, redisLedger, sqliteLedger } from 'hpurl/server'
import { betterSqlite3 } from '../../../scripts/servers.js'

// The tests kill the servers, and a client that has no listener for that ends the process.
const ignore = () => {}
const RECONNECT_MS = 20

export const [, TABLE_IN_MANUAL] = /```sql\n(.*?)```/s.exec(readFileSync('docs/ledgers.md', 'utf8'))

const nodeOf = (url) => ({ host: new URL(url).hostname, port: Number(new URL(url).port) })

async function nodeRedis(create) {
  const client = create(await import('redis')).on('error', ignore)
  await client.connect()
  return { client, ledger: redisLedger(client), close: () => client.destroy() }
}

async function ioredis(create) {
  const client = create(await import('ioredis')).on('error', ignore)
  return { client, ledger: redisLedger(client), close: () => client.disconnect() }
}

function sqlite(client) {
  client.exec('PRAGMA synchronous = OFF')
  return { client, ledger: sqliteLedger(client), close: () => client.close() }
}

/** Each connects to a server or opens a file, and gives a ledger on it. The offline queues are left on. */
let BunDatabase

/** conda-forge's Bun has no SQLite built in, and does not find the one beside it. */
async function loadBunDatabase() {
  const { Database } = await import('bun:sqlite')
  const library = join(process.execPath, '../../lib/libsqlite3.so')
  if (existsSync(library)) Database.setCustomSQLite(library)
  return Database
}

export const CLIENTS = {
  memory: async () => ({ ledger: memoryLedger(), close: ignore }),

  'node-redis': (url, options) =>
    nodeRedis(({ createClient }) =>
      createClient({ url, socket: { reconnectStrategy: RECONNECT_MS }, ...options }),
    ),
  'node-redis pool': (url, options) =>
    nodeRedis(({ createClientPool }) => createClientPool({ url, ...options })),
  'node-redis Cluster': (url, options) =>
    nodeRedis(({ createCluster }) => createCluster({ rootNodes: [{ url }], ...options })),
  'node-redis Sentinel': (url, options) =>
    nodeRedis(({ createSentinel }) =>
      createSentinel({ name: 'main', sentinelRootNodes: [nodeOf(url)], ...options }),
    ),

  ioredis: (url, options) =>
    ioredis(({ Redis }) => new Redis(url, { retryStrategy: () => RECONNECT_MS, ...options })),
  'ioredis Cluster': (url, options) => ioredis(({ Cluster }) => new Cluster([nodeOf(url)], options)),
  'ioredis Sentinel': (url, options) =>
    ioredis(({ Redis }) => new Redis({ name: 'main', sentinels: [nodeOf(url)], ...options })),

  async pg(url, options) {
    const { Pool } = await import('pg')
    const client = new Pool({ connectionString: url, max: 5, ...options }).on('error', ignore)
    const query = async (text) => (await client.query(text)).rows
    return { client, query, ledger: postgresLedger(client), close: () => client.end() }
  },
  async 'postgres.js'(url, options) {
    const { default: postgres } = await import('postgres')
    const client = postgres(url, { max: 5, onnotice: ignore, backoff: () => RECONNECT_MS / 1000, ...options })
    const query = async (text) => [...(await client.unsafe(text))]
    return { client, query, ledger: postgresLedger(client), close: () => client.end({ timeout: 0 }) }
  },

  'node:sqlite': async (file) => sqlite(new (await import('node:sqlite')).DatabaseSync(file)),
  async 'bun:sqlite'(file) {
    BunDatabase ??= await loadBunDatabase()
    return sqlite(new BunDatabase(file))
  },
  'better-sqlite3': async (file) => sqlite(new (createRequire(import.meta.url)(betterSqlite3()))(file)),
}

export const LOGINS = {
  url: 'https://app.example/login',
  params: defineParams({ user: integer() }),
  ledgerTimeout: 60,
}

export const loginsWith = (options) => createIssuer({ ...LOGINS, ...options })
