import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { test } from 'vitest'
import { runtimePath } from '../../../scripts/runtimes.js'
import { workspace } from '../../support/command.js'

const { path } = workspace()
const CHECKS = fileURLToPath(new URL('sqlite-checks.js', import.meta.url))

test.concurrent.for([
  ['node:sqlite', 'node22'],
  ['better-sqlite3', 'node22'],
  ['bun:sqlite', 'bun'],
])('%s keeps the contract, outlasts a restart, and waits for a lock', async ([name, runtime], { expect }) => {
  const { stdout } = await promisify(execFile)(runtimePath(runtime), [
    CHECKS,
    name,
    path(name.replace(':', '-')),
  ])
  expect(JSON.parse(stdout)).toEqual({
    afterRollback: 'ok',
    rules: 9,
    rulesInOwnTable: 9,
    afterRestart: 'ALREADY_USED',
    oldRowIsKept: false,
    afterLock: true,
    whileLocked: 'The ledger failed: database is locked',
    afterLongLock: 'ok',
  })
})
