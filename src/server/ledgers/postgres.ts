import { invalidOption } from '../../base/options.js'
import { dateOf, toSeconds } from '../../base/time.js'
import { CLOCK_MARGIN, type Ledger } from '../ledger.js'
import { checkNames } from '../settings.js'

/**
 * A pool or a client of pg.
 *
 * @example
 * const ledgerOn = (pool: PostgresClient) => postgresLedger(pool)
 */
export interface PostgresClient {
  query(text: string, values: string[]): Promise<{ rowCount: number | null }>
}

/** Lower case only, so that the name means the same with and without quotes. */
const TABLE_NAME = /^[a-z_][a-z\d_]*(\.[a-z_][a-z\d_]*)?$/

/** Each claim adds one row and removes up to ten old ones, without waiting for those that another claim is removing. */
const claimIn = (table: string): string => `
  WITH swept AS (
    DELETE FROM ${table} WHERE id IN (
      SELECT id FROM ${table} WHERE expires_at < $3 AND id <> $1 LIMIT 10 FOR UPDATE SKIP LOCKED
    )
  )
  INSERT INTO ${table} (id, expires_at) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING`

/**
 * A ledger for many servers, in a PostgreSQL table that you create:
 * `CREATE TABLE hpurl_used_links (id text PRIMARY KEY, expires_at timestamptz NOT NULL)`, with an index on
 * `expires_at`. Old rows go by themselves.
 *
 * @example
 * declare const pool: PostgresClient
 * const ledgerOf = () => postgresLedger(pool, { table: 'auth.used_links' })
 */
export function postgresLedger(pool: PostgresClient, options: { table?: string | undefined } = {}): Ledger {
  checkNames(options, ['table'])
  const { table = 'hpurl_used_links' } = options
  if (typeof pool?.query !== 'function') invalidOption('postgresLedger takes a pool or a client of pg')
  if (typeof table !== 'string' || !TABLE_NAME.test(table)) {
    invalidOption('table is a name such as used_links or auth.used_links, in lower case')
  }
  const statement = claimIn(table.replace(/\w+/g, '"$&"'))
  return {
    async claim(id, expiresAt) {
      // By this server's clock, which is the one that verifies links.
      const times = [toSeconds(expiresAt), toSeconds() - CLOCK_MARGIN].map((time) =>
        dateOf(time).toISOString(),
      )
      const { rowCount } = await pool.query(statement, [id, ...times])
      if (typeof rowCount !== 'number') throw new Error('The client gave no rowCount')
      return rowCount === 1
    },
  }
}
