// The whole process of `hpurl check`, beside lychee in its offline mode. `node bench/check.js NAME…` runs some rows.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { fromConda, fromDebian, SITES, siteFolder } from '../scripts/tools.js'
import { median } from './measure.js'
import { TABLES } from './report.js'

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))
const HPURL = [
  process.execPath,
  '--require',
  pathOf('peak-memory.cjs'),
  pathOf('../dist/cli/main.js'),
  'check',
]
const ROUNDS = 21
/** A peer that has had this long is not run again: lychee takes minutes on rust-doc. */
const ENOUGH_SECONDS = 30
// Extra certificates would only slow the start of Node.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env

function timed([program, ...args], cwd, settings) {
  const start = performance.now()
  const options = {
    cwd,
    env: { ...env, ...settings },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 30,
  }
  const { status, stdout, stderr, output } = spawnSync(program, args, options)
  // Bad links end a checker with 1 or 2, and so may a wrong call, but that prints no report.
  if (status === null || status > 2 || stdout.length === 0) throw new Error(`${program} failed: ${stderr}`)
  return { seconds: (performance.now() - start) / 1000, megabytes: (output[3] * 1024) / 1e6 }
}

/** The compile cache holds the code that its first run needed, so one that another run has filled would be slower. */
function compare(work, folder, extension, settings) {
  const cache = mkdtempSync(join(tmpdir(), 'hpurl-bench-cache-'))
  try {
    return timeBoth(work, folder, extension, { ...settings, TMPDIR: cache })
  } finally {
    rmSync(cache, { recursive: true })
  }
}

function timeBoth(work, folder, extension, settings) {
  const flags =
    '--offline --include-fragments --no-ignore --no-progress --index-files index.html --extensions'
  const lychee = [fromConda('lychee=0.23'), ...flags.split(' '), extension, '--root-dir', folder, '.']
  // Brings the files into the system's cache for both, and fills the compile cache.
  timed(HPURL, folder, settings)
  const [ours, theirs] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(timed(HPURL, folder, settings))
    if (round * (theirs[0] ?? 0) < ENOUGH_SECONDS) theirs.push(timed(lychee, folder).seconds)
  }
  const times = { hpurl: median(ours.map(({ seconds }) => seconds)), lychee: median(theirs) }
  return { work, times, megabytes: Math.max(...ours.map(({ megabytes }) => megabytes)) }
}

/** Node's API reference as Debian packs it, in a folder for each copy, as a site keeps its versions. */
function markdown(copies, { isCached = true } = {}) {
  const source = join(fromDebian('nodejs-doc'), 'usr/share/doc/nodejs/api')
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-bench-'))
  try {
    let size = 0
    for (const name of readdirSync(source).filter((file) => /\.md(\.gz)?$/.test(file))) {
      const packed = readFileSync(join(source, name))
      const bytes = name.endsWith('.gz') ? gunzipSync(packed) : packed
      for (let copy = 1; copy <= copies; copy++) {
        mkdirSync(join(folder, `v${copy}`), { recursive: true })
        writeFileSync(join(folder, `v${copy}`, name.replace(/\.gz$/, '')), bytes)
        size += bytes.length
      }
    }
    const work = `${(size / 1e6).toFixed(1)} MB of Markdown${isCached ? '' : ', no compile cache'}`
    return compare(work, folder, 'md', isCached ? {} : { NODE_DISABLE_COMPILE_CACHE: '1' })
  } finally {
    rmSync(folder, { recursive: true })
  }
}

const ROWS = {
  markdown: () => markdown(1),
  'markdown-uncached': () => markdown(1, { isCached: false }),
  'markdown-x10': () => markdown(10),
  ...Object.fromEntries(SITES.map((name) => [name, () => compare(name, siteFolder(name), 'html')])),
}
const NAMES = Object.keys(ROWS)

export function checking(names = NAMES) {
  const unknown = names.find((name) => !NAMES.includes(name))
  if (unknown) throw new Error(`No row "${unknown}"; there are ${NAMES.join(', ')}`)
  return names.map((name) => ROWS[name]())
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(TABLES.check(checking(process.argv.length > 2 ? process.argv.slice(2) : NAMES)))
