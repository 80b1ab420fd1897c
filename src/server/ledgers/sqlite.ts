import { reasonOf } from '../../base/error.js'
import { invalidOption } from '../../base/options.js'
import { toSeconds } from '../../base/time.js'
import { CLOCK_MARGIN, type Ledger } from '../ledger.js'
import { quotedTable, type TableOptions } from './table-name.js'

type Value = string | number | null

interface Statement {
  run(...values: Value[]): { changes: number | bigint }
  all(...values: Value[]): unknown[]
}

/**
 * An open database of node:sqlite, better-sqlite3 or bun:sqlite.
 *
 * @example
 * const ledgerIn = (database: SqliteDatabase) => sqliteLedger(database)
 */
export interface SqliteDatabase {
  prepare(sql: string): Statement
}

type Statements = Record<'insert' | 'find' | 'findOwn' | 'sweep', Statement>

/** A sweep is a write of its own, so one claim in this many makes one. It removes far more than they added. */
const CLAIMS_FOR_A_SWEEP = 50
const ROWS_IN_A_SWEEP = 500
/** How long to wait for another connection's write. It is less than the usual `ledgerTimeout`. */
const PATIENCE_MS = 2000
const LONGEST_PAUSE_MS = 10

function prepareIn(database: SqliteDatabase, table: string): Statements {
  const columns = 'id TEXT PRIMARY KEY, expires_at INTEGER NOT NULL, claimant TEXT'
  database.prepare(`CREATE TABLE IF NOT EXISTS ${table} (${columns}) WITHOUT ROWID`).run()
  // In CREATE INDEX, a schema goes before the index's name and not before the table's.
  const [index, bareTable] = [table.replace(/"$/, '_expiry"'), table.replace(/.*\./, '')]
  database.prepare(`CREATE INDEX IF NOT EXISTS ${index} ON ${bareTable} (expires_at)`).run()
  const oldest = `SELECT id FROM ${table} WHERE expires_at < ? ORDER BY expires_at LIMIT ${ROWS_IN_A_SWEEP}`
  return {
    insert: database.prepare(
      `INSERT INTO ${table} (id, expires_at, claimant) VALUES (?, ?, ?) ON CONFLICT (id) DO NOTHING`,
    ),
    find: database.prepare(`SELECT 1 FROM ${table} WHERE id = ?`),
    findOwn: database.prepare(`SELECT 1 FROM ${table} WHERE id = ? AND claimant = ?`),
    sweep: database.prepare(`DELETE FROM ${table} WHERE id IN (${oldest})`),
  }
}

/**
 * A ledger for one machine, which survives a restart. It creates its table, and old rows go by themselves.
 *
 * @example
 * declare const database: SqliteDatabase
 * const ledgerOf = () => sqliteLedger(database, { table: 'used_links' })
 */
export function sqliteLedger(database: SqliteDatabase, options: TableOptions = {}): Ledger {
  const table = quotedTable(options)
  if (typeof database?.prepare !== 'function')
    invalidOption('sqliteLedger takes an open database of node:sqlite, better-sqlite3 or bun:sqlite')
  let statements: Statements | undefined
  let claims = 0

  /** Waits for a lock with timers. SQLite's own wait would stop this process, which may be the one that holds it. */
  async function run<Result>(work: (statements: Statements) => Result): Promise<Result> {
    const deadline = performance.now() + PATIENCE_MS
    while (true) {
      try {
        statements ??= prepareIn(database, table)
        return work(statements)
      } catch (error) {
        // The table is gone if it was created in a transaction that was rolled back.
        if (statements && /no such table/.test(reasonOf(error))) statements = undefined
        else if (/database is locked/.test(reasonOf(error)) && performance.now() < deadline)
          await new Promise((resolve) => setTimeout(resolve, Math.random() * LONGEST_PAUSE_MS))
        else throw error
      }
    }
  }

  return {
    claim: (id, expiresAt, claimant) =>
      run(({ sweep, insert, findOwn }) => {
        if (claims % CLAIMS_FOR_A_SWEEP === 0) sweep.run(toSeconds() - CLOCK_MARGIN)
        claims++
        const { changes } = insert.run(id, Math.ceil(toSeconds(expiresAt)), claimant ?? null)
        if (changes === undefined) throw new Error('The database gave no count of changes')
        return changes > 0 || findOwn.all(id, claimant ?? null).length > 0
      }),
    areClaimed: (ids) => run(({ find }) => ids.map((id) => find.all(id).length > 0)),
  }
}
