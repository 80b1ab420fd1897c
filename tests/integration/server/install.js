// Runs once, since two test files that run side by side need the same servers.
import { postgresFolder, redisFolder } from '../../../scripts/servers.js'

export function setup() {
  redisFolder()
  postgresFolder()
}
