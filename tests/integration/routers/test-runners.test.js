// The manual's way to test a component, under both runners, with the packed package.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { env, workspace } from './install.js'

test.each([
  ['vitest', ['--reporter=json'], 3],
  ['jest', ['--json'], 2],
])('the examples pass under %s', (runner, flags, count) => {
  const options = {
    cwd: join(workspace(), 'testing'),
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  }
  const report = JSON.parse(execFileSync('npm', ['run', '--silent', runner, '--', ...flags], options))
  expect([report.numPassedTests, report.numTotalTests]).toEqual([count, count])
})
