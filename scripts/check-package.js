// Uses the package as a new user would: packed, installed and run outside the checkout.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ALL_PASS, vectors } from '../tests/support/vectors.js'
import { checkCoreApp, checkCoreIsWhole } from './check-core.js'
import { runtimes } from './runtimes.js'

const root = resolve('.')
const scratch = mkdtempSync(join(tmpdir(), 'hpurl-package-'))
const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1' }
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
const tool = (name) => join(root, 'node_modules/.bin', name)
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund']

function project(name, ...packages) {
  const folder = join(scratch, name)
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{ "type": "module", "private": true }')
  if (packages.length) run(folder, 'npm', ...INSTALL, ...packages)
  return folder
}

function checkCommand(what, folder, program) {
  const hpurl = (...args) => run(folder, program, ...args).trim()
  const publicKey = hpurl('keygen', '--out', 'k')
  assert.match(
    hpurl('verify', '--key', publicKey, hpurl('sign', '--key', 'k', 'https://example.com/#?a=1')),
    /^ok /,
  )
  writeFileSync(join(folder, 'a.csv'), 'a,b\n1,2\n')
  assert.equal(hpurl('select', 'a.csv#cell=2,2'), '2')
  console.log(`The command works from ${what}`)
}

function checkSize(folder, name, budget) {
  const files = readdirSync(join(folder, 'node_modules'), { recursive: true }).map((name) =>
    statSync(join(folder, 'node_modules', name)),
  )
  const megabytes = files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0) / 1e6
  console.log(`${name}, installed with its dependencies: ${megabytes.toFixed(1)} of ${budget} MB`)
  assert.ok(megabytes <= budget)
}

function checkManual(folder) {
  cpSync(join(folder, 'node_modules/hpurl'), join(folder, 'manual'), { recursive: true })
  run(
    join(folder, 'manual'),
    join(folder, 'node_modules/.bin/hpurl'),
    'check',
    'README.md',
    'CHANGELOG.md',
    'docs',
  )
  console.log("The manual's links work after an install")
}

function checkRuntimes(folder) {
  cpSync('tests/support/run-vectors.js', join(folder, 'run-vectors.js'))
  const script = `import { runVectors } from './run-vectors.js'\nconsole.log(JSON.stringify(await runVectors(${JSON.stringify(vectors)})))`
  writeFileSync(join(folder, 'vectors.js'), script)
  for (const [name, program, args] of runtimes()) {
    assert.deepEqual(JSON.parse(run(folder, program, ...args, 'vectors.js')), ALL_PASS, name)
    console.log(`The vectors pass on ${name}`)
  }
}

/** With no other package's types to lean on, and with the package's own declarations checked too. */
function checkTypes(folder) {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
  const check = (paths, ...more) => {
    const lines = paths.map((path, n) => `export * as export${n} from 'hpurl${path.slice(1)}'\n`)
    writeFileSync(join(folder, 'all.ts'), lines.join(''))
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022']
    run(folder, tool('tsc'), ...flags, 'all.ts', ...more)
  }
  cpSync('tests/types/inference.ts', join(folder, 'inference.ts'))
  const paths = Object.keys(exports).filter((path) => !/json|vue|angular|solid/.test(path))
  check(
    paths.filter((path) => !/react|next|router/.test(path)),
    'inference.ts',
  )
  console.log('The types check in a clean project')
  const forServers = paths.filter((path) =>
    /^\.$|sign|server|schema|pack|seal|fragments|documents|check/.test(path),
  )
  check(forServers, '--lib', 'es2022', '--types', 'node', '--typeRoots', join(root, 'node_modules/@types'))
  console.log("The types check in a Node project, without the DOM's")
  run(folder, 'npm', ...INSTALL, 'react', '@types/react')
  check(paths, 'inference.ts')
  console.log('The types check in a React project that has no router')
}

async function checkCore() {
  const tarball = run(root, process.execPath, 'scripts/pack-core.js', scratch).trim()
  console.log(run(root, tool('publint'), '--strict', tarball))
  const folder = project('core', tarball)
  checkSize(folder, 'hpurl-core', 2.5)
  await checkCoreIsWhole(folder)
  run(folder, 'npm', ...INSTALL, 'react@19', 'react-dom@19', 'react-router@7')
  await checkCoreApp(folder)
}

try {
  const tarball = join(
    scratch,
    JSON.parse(run(root, 'npm', 'pack', '--json', '--pack-destination', scratch))[0].filename,
  )
  console.log(
    run(root, tool('publint'), '--strict', tarball),
    run(root, tool('attw'), '--profile', 'esm-only', '--quiet', tarball),
  )

  for (const [name, source] of Object.entries({ tarball, git: `git+${pathToFileURL(root)}` })) {
    const local = project(name, source)
    checkCommand(`a local install (${name})`, local, join(local, 'node_modules/.bin/hpurl'))
    const global = project(`${name}-global`)
    run(global, 'npm', ...INSTALL, '--global', '--prefix', global, source)
    checkCommand(`a global install (${name})`, global, join(global, 'bin/hpurl'))
  }
  checkSize(join(scratch, 'tarball'), 'hpurl', 17)
  for (const check of [checkManual, checkRuntimes, checkTypes]) check(join(scratch, 'tarball'))

  await checkCore()

  run(scratch, 'git', 'clone', '--quiet', root, 'clone')
  const [firstCommand] = /^npm run -s hpurl .*/m.exec(readFileSync('README.md', 'utf8'))
  assert.match(run(join(scratch, 'clone'), 'sh', '-c', firstCommand), /"params"/)
  console.log("The README's first command works on a fresh clone")
} finally {
  rmSync(scratch, { recursive: true })
}
