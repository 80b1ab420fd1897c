// Installs examples/routers outside the checkout, with the packed package, as a user would have it.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { runtimePath } from '../../../scripts/runtimes.js'

const EXAMPLES = 'examples/routers'
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'hpurl-routers')
const TARBALL = join(CACHE, 'hpurl.tgz')
const QUIETLY = ['--no-audit', '--no-fund', '--ignore-scripts', '--prefer-offline', '--loglevel=error']

/** The packages that differ from the examples' lockfile, by workspace and app. */
export const VERSIONS = {
  // The next major of each router that has two in use.
  newer: {
    'react-router': ['react-router@8'],
    sveltekit: ['@sveltejs/kit@3', '@sveltejs/adapter-node@6'],
  },
  // The lowest that the manual names.
  oldest: {
    angular: ['router', 'common', 'compiler', 'core', 'forms', 'platform-browser'].map(
      (name) => `@angular/${name}@21.1.0`,
    ),
    next: ['next@16.1.0'],
    // Without its own copy, Nuxt's app would find the older Vue Router below.
    nuxt: ['nuxt@4.3.0', 'vue-router@4.6.4'],
    'react-router': ['react-router@7.11.0'],
    solid: ['@solidjs/router@1.0.1'],
    'tanstack-router': ['@tanstack/react-router@1.169.0'],
    'vue-router': ['vue-router@4.1.0'],
  },
  // By itself, since it needs an older Vite than the others.
  'oldest-sveltekit': {
    '.': ['vite@5'],
    sveltekit: ['@sveltejs/kit@2.4.0', '@sveltejs/adapter-node@2.0.0', '@sveltejs/vite-plugin-svelte@4'],
  },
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

export const ON_NUQS = 'locked/on-nuqs'

const npm = (cwd, ...args) =>
  execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })

/** Keeps the dependencies while the lockfile and the versions are the same, and nothing else. */
function copyExamples(folder, versions, installDependencies) {
  const lock = createHash('sha256')
    .update(readFileSync(`${EXAMPLES}/package-lock.json`))
    .update(JSON.stringify(versions) ?? '')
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

function installVersions(folder, apps) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const workspaces = Object.keys(apps).filter((app) => app !== '.')
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, workspaces }))
  rmSync(join(folder, 'package-lock.json'))
  for (const [app, packages] of Object.entries(apps)) {
    const pins = packages.map((spec) => spec.split(/(?<=.)@/))
    npm(join(folder, app), 'pkg', 'set', ...pins.map(([name, range]) => `dependencies[${name}]=${range}`))
  }
  // SvelteKit 2.4 is older than the Svelte plugin that Svelte 5 needs.
  if (apps['.']) appendFileSync(join(folder, '.npmrc'), 'legacy-peer-deps=true\n')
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

/** SvelteKit 2.4 takes its settings from a file of their own, and has no `$app/state`. */
function backdateSvelteKit(app) {
  const config =
    "import adapter from '@sveltejs/adapter-node'\nexport default { kit: { adapter: adapter() } }\n"
  writeFileSync(join(app, 'svelte.config.js'), config)
  rmSync(join(app, 'src/routes/where'), { recursive: true })
}

/** Installs the examples with the lockfile's versions, or with those that `VERSIONS` has under this name. */
export function installWorkspace(name) {
  const folder = workspace(name)
  const apps = VERSIONS[name]
  copyExamples(folder, apps, () => (apps ? installVersions(folder, apps) : npm(folder, 'ci', ...QUIETLY)))
  if (name === 'oldest-sveltekit') backdateSvelteKit(join(folder, 'sveltekit'))
  clearBuilds(folder)
  installPackage(folder, TARBALL)
}

/**
 * Copies the React examples into a folder of the locked workspace, where the name `hpurl` leads to on-nuqs/. The
 * same pages then keep their state with nuqs.
 */
export function installOnNuqs() {
  const folder = workspace(ON_NUQS)
  rmSync(folder, { recursive: true, force: true })
  for (const app of ['shared', 'next', 'react-router', 'tanstack-router'])
    cpSync(join(EXAMPLES, app), join(folder, app), { recursive: true })
  cpSync(new URL('on-nuqs', import.meta.url), join(folder, 'node_modules/hpurl'), { recursive: true })
  cpSync('node_modules/nuqs', join(folder, 'node_modules/nuqs'), { recursive: true })
}

/** The oldest versions are left to the one test file that uses them. */
export default function install() {
  mkdirSync(CACHE, { recursive: true })
  const [{ filename }] = JSON.parse(npm('.', 'pack', '--json', '--pack-destination', CACHE))
  renameSync(join(CACHE, filename), TARBALL)
  for (const name of ['locked', 'newer']) installWorkspace(name)
}
