// Installs examples/routers outside the checkout, with the packed package, as a user would have it.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { runtimePath } from '../../../scripts/runtimes.js'

const EXAMPLES = 'examples/routers'
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'hpurl-routers')
const QUIETLY = ['--no-audit', '--no-fund', '--ignore-scripts', '--prefer-offline', '--loglevel=error']

/** The next major of each router that has two in use. The examples' lockfile has the one before. */
const NEWER = {
  'react-router': ['react-router@8'],
  sveltekit: ['@sveltejs/kit@3', '@sveltejs/adapter-node@6'],
}

/** Nuxt needs Node 22. */
export const env = {
  ...process.env,
  PATH: dirname(runtimePath('node22')) + delimiter + process.env.PATH,
  NODE_ENV: undefined,
  BASE_URL: undefined,
  TEST: undefined,
  VITEST: undefined,
  NEXT_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
}

export const workspace = (majors = 'locked') => join(CACHE, majors)

const npm = (cwd, ...args) =>
  execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })

/** Keeps the dependencies while the lockfile is the same, and nothing else. */
function copyExamples(folder, installDependencies) {
  const lock = createHash('sha256')
    .update(readFileSync(`${EXAMPLES}/package-lock.json`))
    .digest('hex')
  const stamp = join(folder, 'node_modules', `.${lock}`)
  const isInstalled = existsSync(stamp)
  mkdirSync(folder, { recursive: true })
  const isManifest = (path) => /package(-lock)?\.json$/.test(path)
  for (const name of isInstalled ? [] : readdirSync(folder)) rmSync(join(folder, name), { recursive: true })
  cpSync(EXAMPLES, folder, {
    recursive: true,
    filter: (path) => !/node_modules/.test(path) && !(isInstalled && isManifest(path)),
  })
  if (isInstalled) return
  console.error(`Installing the routers in ${folder}…`)
  installDependencies()
  writeFileSync(stamp, '')
}

function installNewer(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, workspaces: Object.keys(NEWER) }))
  rmSync(join(folder, 'package-lock.json'))
  for (const [app, packages] of Object.entries(NEWER)) {
    for (const [name, major] of packages.map((spec) => spec.split(/(?<=.)@/))) {
      npm(join(folder, app), 'pkg', 'set', `dependencies[${name}]=${major}`)
    }
  }
  npm(folder, 'install', ...QUIETLY)
}

/** Bundlers cache a package by its version, which stays the same from one build to the next. */
function clearBuilds(folder) {
  for (const app of readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    for (const build of ['.next', 'dist', 'node_modules/.vite', 'node_modules/.cache']) {
      rmSync(join(folder, app.name, build), { recursive: true, force: true })
    }
  }
}

function installPackage(folder, tarball) {
  const installed = join(folder, 'node_modules/hpurl')
  if (!existsSync(installed)) return npm(folder, 'install', '--no-save', ...QUIETLY, tarball)
  rmSync(join(installed, 'dist'), { recursive: true })
  execFileSync('tar', ['-xzf', tarball, '--strip-components=1', '-C', installed])
}

export default function install() {
  copyExamples(workspace(), () => npm(workspace(), 'ci', ...QUIETLY))
  copyExamples(workspace('newer'), () => installNewer(workspace('newer')))
  const [{ filename }] = JSON.parse(npm('.', 'pack', '--json', '--pack-destination', CACHE))
  for (const folder of [workspace(), workspace('newer')]) {
    clearBuilds(folder)
    installPackage(folder, join(CACHE, filename))
  }
}
