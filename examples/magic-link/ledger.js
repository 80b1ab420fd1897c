import { fileURLToPath } from 'node:url'
import { memoryLedger, postgresLedger, redisLedger, sqliteLedger } from 'hpurl/server'

const TABLE = `
  CREATE TABLE IF NOT EXISTS hpurl_used_links (id text PRIMARY KEY, expires_at timestamptz NOT NULL);
  CREATE INDEX IF NOT EXISTS hpurl_used_links_expiry ON hpurl_used_links (expires_at)`

/** SQLite where the runtime has it, and else memory. */
function localLedger() {
  const sqlite = process.getBuiltinModule('node:sqlite')
  if (!sqlite) return { ledger: memoryLedger(), close() {} }
  const file = process.env.DATABASE_FILE ?? fileURLToPath(new URL('links.db', import.meta.url))
  const database = new sqlite.DatabaseSync(file)
  return { ledger: sqliteLedger(database), close: () => database.close() }
}

/** The ledger for a server's address, or a local one for none, and the way to close it. */
export async function openLedger(url, log) {
  const report = (error) => log(`Ledger: ${error.message}`)
  if (!url) return localLedger()
  if (/^rediss?:/.test(url)) {
    const { createClient } = await import('redis')
    const client = await createClient({ url }).on('error', report).connect()
    return { ledger: redisLedger(client), close: () => client.destroy() }
  }
  if (/^postgres(ql)?:/.test(url)) {
    const { Pool } = await import('pg')
    const pool = new Pool({ connectionString: url }).on('error', report)
    await pool.query(TABLE)
    return { ledger: postgresLedger(pool), close: () => pool.end() }
  }
  throw new Error('LEDGER_URL must start with redis:// or postgres://')
}
