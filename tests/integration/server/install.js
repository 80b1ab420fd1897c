// Runs once, since test files that run side by side need the same servers.
import { runtimePath } from '../../../scripts/runtimes.js'
import { betterSqlite3, postgresFolder, redisFolder } from '../../../scripts/servers.js'

export function setup() {
  redisFolder()
  postgresFolder()
  betterSqlite3()
  runtimePath('node22')
  runtimePath('bun')
}
