// The app's records and its ledger: in one SQLite file where the runtime has node:sqlite, and else in memory.
import { memoryLedger, sqliteLedger } from 'hpurl/server'

const sqlite = process.getBuiltinModule('node:sqlite')

const TABLE =
  'CREATE TABLE IF NOT EXISTS records (kind TEXT, id ANY, json TEXT, PRIMARY KEY (kind, id)) STRICT'

function connect(file) {
  const connection = new sqlite.DatabaseSync(file)
  connection.exec(`PRAGMA journal_mode = WAL; ${TABLE}`)
  const read = (sql, ...values) =>
    connection
      .prepare(`SELECT json FROM records WHERE ${sql}`)
      .all(...values)
      .map(({ json }) => JSON.parse(json))
  return {
    connection,
    ledger: sqliteLedger(connection),
    get: (kind, id) => read('kind = ? AND id = ?', kind, id ?? null)[0],
    all: (kind) => read('kind = ? ORDER BY id', kind),
    put: (kind, record) =>
      connection
        .prepare('REPLACE INTO records VALUES (?, ?, ?)')
        .run(kind, record.id, JSON.stringify(record)),
  }
}

function inSqlite(file) {
  const shared = connect(file)
  return {
    ...shared,
    name: file,
    close: () => shared.connection.close(),
    // On a connection of its own, so that a rollback undoes nothing that another request did.
    async transaction(work) {
      const own = connect(file)
      try {
        own.connection.exec('BEGIN IMMEDIATE')
        const result = await work(own)
        own.connection.exec('COMMIT')
        return result
      } finally {
        // This rolls back what was not committed.
        own.connection.close()
      }
    },
  }
}

/** A restart empties it, and it rolls nothing back. */
function inMemory() {
  const kinds = new Map()
  const recordsOf = (kind) => kinds.get(kind) ?? kinds.set(kind, new Map()).get(kind)
  const records = {
    ledger: memoryLedger(),
    get: (kind, id) => recordsOf(kind).get(id),
    all: (kind) => [...recordsOf(kind).values()],
    put: (kind, record) => recordsOf(kind).set(record.id, record),
  }
  return { ...records, name: 'memory', close() {}, transaction: async (work) => work(records) }
}

/** Read with `get` and `all`. Write only in `transaction(work)`, which gives `work` its own records and ledger. */
export function openDatabase(file) {
  const { name, ledger, get, all, close, transaction } = sqlite ? inSqlite(file) : inMemory()
  let last = Promise.resolve()
  return {
    name,
    ledger,
    get,
    all,
    close,
    // SQLite has one writer at a time.
    transaction(work) {
      const result = last.then(() => transaction(work))
      last = result.catch(() => {})
      return result
    },
  }
}
