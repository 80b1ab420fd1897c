import { invalidOption } from '../../base/options.js'
import { dateOf, toSeconds } from '../../base/time.js'
import { CLOCK_MARGIN, type Ledger } from '../ledger.js'
import { quotedTable, type TableOptions } from './table-name.js'

type Rows = readonly unknown[]
type Result = { rowCount: number | null; rows?: Rows } | { rows: Rows } | Rows

/**
 * A pool or a client of pg, or anything else that runs a statement with `$1` for its values and gives its rows.
 *
 * @example
 * const ledgerOn = (pool: PostgresClient) => postgresLedger(pool)
 */
export interface PostgresClient {
  query(text: string, values: string[]): PromiseLike<Result>
}

/** The `sql` of postgres.js, or of one of its transactions. */
interface PostgresJs {
  unsafe(text: string, values: string[]): PromiseLike<Rows>
}

/** One connection: a client of pg, or a transaction of postgres.js. */
type Connection = (PostgresClient & { escapeLiteral: unknown }) | (PostgresJs & { savepoint: unknown })

export interface PostgresLedger extends Ledger {
  /** Deletes expired rows. Needed only if every claim is made in a transaction stricter than READ COMMITTED. */
  sweep(): Promise<void>
}

declare const ON_ONE_CONNECTION: unique symbol

/** A ledger that joins whatever transaction is open on its connection. It is for one call, not for an issuer. */
export interface ConnectionLedger extends PostgresLedger {
  readonly [ON_ONE_CONNECTION]: true
}

interface Answer {
  count: number
  rows: { id?: string; isolation?: string }[] | undefined
}

const ROWS_IN_A_CLAIM = 10
const ROWS_IN_A_SWEEP = 1000
const SERIALIZATION_FAILURE = '40001'
const ISOLATION = "current_setting('transaction_isolation')"

function statementsFor(table: string) {
  const deleteOldest = (condition: string, limit: number): string => `
    DELETE FROM ${table} WHERE id = ANY (ARRAY(
      SELECT id FROM ${table} WHERE ${condition} ORDER BY expires_at LIMIT ${limit} FOR UPDATE SKIP LOCKED
    ))`
  // Under a stricter isolation, claims that read and delete the same old rows would abort each other.
  const swept = `swept AS (
    ${deleteOldest('expires_at < $3::timestamptz AND id <> $1::text', ROWS_IN_A_CLAIM)}
    AND ${ISOLATION} = 'read committed'
  )`
  const insert = (source: string): string =>
    `INSERT INTO ${table} (id, expires_at) ${source} ON CONFLICT (id) DO NOTHING RETURNING ${ISOLATION} AS isolation`
  const insertId = insert('VALUES ($1::text, $2::timestamptz)')
  return {
    claim: `WITH ${swept} ${insertId}`,
    // The table has no column for the claimant, so the claim that wins writes a receipt as a second row.
    claimWithReceipt: `WITH ${swept}, won AS (${insertId}) ${insert('SELECT $4::text, $2::timestamptz FROM won')}`,
    find: (count: number): string =>
      `SELECT id FROM ${table} WHERE id IN (${Array.from({ length: count }, (_, index) => `$${index + 1}`)})`,
    sweep: `${deleteOldest('expires_at < $1::timestamptz', ROWS_IN_A_SWEEP)} RETURNING 1`,
  }
}

function answerOf(result: Result): Answer {
  const given: { rowCount?: unknown; rows?: unknown } = Array.isArray(result)
    ? { rows: result }
    : Object(result)
  const rows = Array.isArray(given.rows) ? given.rows : undefined
  const count = given.rowCount ?? rows?.length
  if (Number.isInteger(count)) return { count: count as number, rows }
  throw new Error('The client gave neither rows nor a rowCount')
}

function runnerOf(client: PostgresClient | PostgresJs): PostgresClient['query'] {
  if (typeof (client as PostgresClient | undefined)?.query === 'function')
    return (text, values) => (client as PostgresClient).query(text, values)
  if (typeof (client as PostgresJs | undefined)?.unsafe === 'function')
    return (text, values) => (client as PostgresJs).unsafe(text, values)
  invalidOption(
    'postgresLedger takes a pool or a client of pg, the sql of postgres.js, or { query(text, values) }',
  )
}

/** Only on a pool is each statement sure to be a transaction of its own, whose failure harms nothing else. */
const isPool = (client: object): boolean => 'totalCount' in client || ('reserve' in client && 'end' in client)

/** By this server's clock, which is the one that verifies links. */
const staleBefore = (): string => dateOf(toSeconds() - CLOCK_MARGIN).toISOString()

/**
 * A ledger for one call, in your transaction: a rollback gives the use back. For an issuer's ledger, give a pool.
 *
 * @example
 * const resetIn = (resets: Issuer<{ user: number }>, link: string, transaction: PostgresClient) =>
 *   resets.redeem(link, { ledger: postgresLedger(transaction) })
 */
export function postgresLedger(transaction: Connection, options?: TableOptions): ConnectionLedger
/**
 * A ledger for many servers, in a PostgreSQL table that you create:
 * `CREATE TABLE hpurl_used_links (id text PRIMARY KEY, expires_at timestamptz NOT NULL)`, with an index on
 * `expires_at`. Old rows go by themselves.
 *
 * @example
 * declare const pool: PostgresClient
 * const ledgerOf = () => postgresLedger(pool, { table: 'auth.used_links' })
 */
export function postgresLedger(pool: PostgresClient | PostgresJs, options?: TableOptions): PostgresLedger
export function postgresLedger(
  client: PostgresClient | PostgresJs,
  options: TableOptions = {},
): PostgresLedger {
  const statements = statementsFor(quotedTable(options))
  const run = runnerOf(client)
  const isOwnTransaction = isPool(client)
  let isSweeping = false

  async function query(text: string, values: string[]): Promise<Answer> {
    try {
      return answerOf(await run(text, values))
    } catch (error) {
      // A strict transaction fails if it meets a row that is newer than itself. The next one sees that row.
      if (isOwnTransaction && Object(error).code === SERIALIZATION_FAILURE)
        return answerOf(await run(text, values))
      throw error
    }
  }

  async function areClaimed(ids: readonly string[]): Promise<boolean[]> {
    if (!ids.length) return []
    const { count, rows } = await query(statements.find(ids.length), [...ids])
    if (count === 0 || count === ids.length) return ids.map(() => count > 0)
    // A client that gives only a rowCount has to be asked about each id.
    if (!rows) return (await Promise.all(ids.map((id) => areClaimed([id])))).flat()
    const found = new Set(rows.map(({ id }) => id))
    return ids.map((id) => found.has(id))
  }

  async function sweep(): Promise<void> {
    while ((await query(statements.sweep, [staleBefore()])).count === ROWS_IN_A_SWEEP);
  }

  /** A sweep that fails harms no claim, and the next claim starts another. */
  function sweepInBackground(): void {
    if (isSweeping) return
    isSweeping = true
    const done = (): void => {
      isSweeping = false
    }
    sweep().then(done, done)
  }

  return {
    async claim(id, expiresAt, claimant) {
      const receipts = claimant ? [`${id}=${claimant}`] : []
      const values = [id, dateOf(toSeconds(expiresAt)).toISOString(), staleBefore(), ...receipts]
      const { count, rows } = await query(claimant ? statements.claimWithReceipt : statements.claim, values)
      if (count === 0) return (await areClaimed(receipts)).includes(true)
      const isolation = rows?.[0]?.isolation
      if (isOwnTransaction && isolation && isolation !== 'read committed') sweepInBackground()
      return true
    },
    areClaimed,
    sweep,
  }
}
