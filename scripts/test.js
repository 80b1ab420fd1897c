// `npm test`: installs the dependencies if they are missing, builds, and runs the tests. Arguments go to Vitest.
import { spawnSync } from 'node:child_process'
import { availableParallelism } from 'node:os'
import './build.js'

const args = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project=node',
  '--project=browser',
  // Vitest would leave one core idle, and a browser's tests spend much of their time waiting.
  `--maxWorkers=${availableParallelism() + 1}`,
  ...process.argv.slice(2),
]
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1
