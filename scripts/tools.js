// Programs and sites that tests and benchmarks of the link checker need. Each is installed once, outside the checkout.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { installFromDebian } from './browsers.js'

const CACHE = join(homedir(), '.cache', 'hpurl-tools')
const run = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2] })

/** The folder that `install` has filled. One that it left half full is filled again. */
function cached(name, install) {
  const folder = join(CACHE, name.replace(/[^\w.]+/g, '-').replace(/^-/, ''))
  const mark = join(folder, '.installed')
  if (existsSync(mark)) return folder
  console.error(`Installing ${name} in ${folder}…`)
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(CACHE, { recursive: true })
  install(folder)
  writeFileSync(mark, '')
  return folder
}

/** The path of a program from conda-forge, such as `hugo=0.162`. `plugins` are installed beside it. */
export function fromConda(spec, ...plugins) {
  const create = (folder) =>
    run('micromamba', ['create', '-q', '-y', '-p', folder, '-c', 'conda-forge', spec, ...plugins])
  return join(cached([spec, ...plugins].join(' '), create), 'bin', spec.split('=')[0])
}

/** The `node_modules` that holds these packages. */
export function fromNpm(...specs) {
  const folder = cached(specs[0], (prefix) => {
    mkdirSync(prefix)
    run(
      'npm',
      ['install', '--prefix', prefix, '--no-audit', '--no-fund', '--ignore-scripts', ...specs],
      prefix,
    )
  })
  return join(folder, 'node_modules')
}

/** The folder that a Debian package is unpacked in. It is not installed, so its links to other packages dangle. */
export const fromDebian = (name) =>
  cached(name, (folder) => {
    mkdirSync(folder)
    try {
      run('apt-get', ['download', '-qq', name], folder)
    } catch {
      // A fresh machine has no list of packages.
      run('apt-get', ['update', '-qq'], folder)
      run('apt-get', ['download', '-qq', name], folder)
    }
    const [archive] = readdirSync(folder)
    run('dpkg', ['-x', archive, '.'], folder)
    rmSync(join(folder, archive))
  })

const SITE_FOLDERS = {
  'postgresql-doc-15': 'postgresql-doc-15',
  'python3.11-doc': 'python3.11',
  'rust-doc': 'rust-doc',
}

export const SITES = Object.keys(SITE_FOLDERS)

export const siteFolder = (name) => join(fromDebian(name), 'usr/share/doc', SITE_FOLDERS[name], 'html')

const JEKYLL_PLUGINS = ['optional-front-matter', 'readme-index', 'redirect-from', 'relative-links']

/** Debian's Jekyll, with the plugins of GitHub Pages that decide links. conda-forge has only Jekyll 3.8, without them. */
export function jekyll() {
  const packages = ['jekyll', ...JEKYLL_PLUGINS.map((name) => `ruby-jekyll-${name}`)]
  if (spawnSync('dpkg', ['--status', ...packages]).status !== 0) installFromDebian(packages)
  return '/usr/bin/jekyll'
}
