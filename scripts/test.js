// `npm test`: installs what is missing, builds, and runs the tests. Arguments go to Vitest.
import { spawnSync } from 'node:child_process'
import './build.js'
import { findBrowser } from './browsers.js'

// One after the other and before any test, since two package installs cannot run at once.
await findBrowser('chromium')
await findBrowser('firefox')

const args = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project=node',
  '--project=browser',
  ...process.argv.slice(2),
]
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1
