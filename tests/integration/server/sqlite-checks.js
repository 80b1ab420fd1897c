// Runs in a runtime that has the SQLite driver, and prints what each step gave.
import { sqliteLedger, testLedger } from 'hpurl/server'
import { generateKeyPair } from 'hpurl/sign'
import { codeOf } from '../../support/platform.js'
import { CLIENTS, loginsWith } from './clients.js'

const [name, file] = process.argv.slice(2)
const { privateKey } = await generateKeyPair()
const open = async () => {
  const connection = await CLIENTS[name](file)
  // better-sqlite3 would wait for a lock itself, and stop the process that holds it.
  connection.client.exec('PRAGMA busy_timeout = 0')
  return { ...connection, logins: loginsWith({ privateKey, ledger: connection.ledger }) }
}
const result = {}

const first = await open()
const [link, other] = [await first.logins.issue({ user: 7 }), await first.logins.issue({ user: 8 })]
// The first claim creates the table, so this rolls that back too.
first.client.exec('BEGIN')
await first.logins.redeem(link)
first.client.exec('ROLLBACK')
result.afterRollback = await codeOf(first.logins.redeem(link))
result.rules = (await testLedger(first.ledger)).length
result.rulesInOwnTable = (await testLedger(sqliteLedger(first.client, { table: 'main.order' }))).length
await first.ledger.claim('old', new Date(Date.now() - 60_000))
first.close()

const [second, third] = [await open(), await open()]
result.afterRestart = await codeOf(second.logins.redeem(link))
result.oldRowIsKept = (await second.ledger.areClaimed(['old']))[0]

third.client.exec('BEGIN IMMEDIATE')
const waiting = second.ledger.claim('waiting', new Date(Date.now() + 60_000))
third.client.exec('COMMIT')
result.afterLock = await waiting

third.client.exec('BEGIN IMMEDIATE')
result.whileLocked = await second.logins.redeem(other).catch((error) => error.message)
third.client.exec('COMMIT')
result.afterLongLock = await codeOf(second.logins.redeem(other))
console.log(JSON.stringify(result))
