// `npm run watch`: when a file is saved, rebuilds and runs the Node tests that mirror it.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, watch } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** An editor may save in several steps. */
const QUIET_MS = 100

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

const run = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status === 0
const holdsTests = (folder) =>
  existsSync(folder) && readdirSync(folder, { recursive: true }).some((name) => name.endsWith('.test.js'))

/** For src/a/b.ts that is tests/a/b.test.js, or else the nearest folder above that has tests. */
function testsOf(file) {
  if (file.endsWith('.test.js')) return file
  for (let path = file.replace(/^src/, 'tests').replace(/\.\w+$/, ''); ; path = dirname(path)) {
    if (existsSync(`${path}.test.js`)) return `${path}.test.js`
    if (holdsTests(path)) return join(path, '/')
  }
}

const changed = new Set()
let timer

function runChanged() {
  const files = [...changed].filter((file) => existsSync(file))
  changed.clear()
  if (files.length === 0) return
  const tests = [...new Set(files.map(testsOf))]
  console.log(`\nChanged: ${files.join(', ')}. Running ${tests.join(', ')}`)
  const isBuilt = !files.some((file) => file.startsWith('src')) || run('scripts/build.js')
  if (isBuilt) run('node_modules/vitest/vitest.mjs', 'run', '--project=node', '--passWithNoTests', ...tests)
  console.log('Waiting for a change…')
}

/** Folder by folder, since a recursive watch on Linux loses a file that an editor replaces. */
function watchFolder(folder) {
  watch(folder, (_, name) => {
    if (!/\.(tsx?|js|json)$/.test(name)) return
    changed.add(join(folder, name))
    clearTimeout(timer)
    timer = setTimeout(runChanged, QUIET_MS)
  })
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory() && entry.name !== 'node_modules') watchFolder(join(folder, entry.name))
}

run('scripts/build.js')
for (const folder of ['src', 'tests']) watchFolder(folder)
console.log('Waiting for a change in src/ or tests/…')
