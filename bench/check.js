// The whole process of `hpurl check`, beside a peer that stays offline. `node bench/check.js NAME…` runs some of them.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { fromConda, fromDebian, fromNpm, SITES, siteFolder } from '../scripts/tools.js'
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
const ROUNDS = 5
/** A peer that has had this long is not run again: lychee takes five minutes on rust-doc. */
const ENOUGH_SECONDS = 30
// Extra certificates would only slow the start of Node.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env

function timed([program, ...args], cwd) {
  const start = performance.now()
  const options = { cwd, env, stdio: ['ignore', 'pipe', 'pipe', 'pipe'], maxBuffer: 2 ** 30 }
  const { status, stdout, stderr, output } = spawnSync(program, args, options)
  // Bad links end a checker with 1 or 2, and so may a wrong call, but that prints no report.
  if (status === null || status > 2 || stdout.length === 0) throw new Error(`${program} failed: ${stderr}`)
  return { seconds: (performance.now() - start) / 1000, megabytes: (output[3] * 1024) / 1e6 }
}

function compare(work, folder, peer, peerCommand) {
  // Brings the files into the system's cache for both.
  timed(HPURL, folder)
  const [ours, theirs] = [[], []]
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(timed(HPURL, folder))
    if (round * (theirs[0] ?? 0) < ENOUGH_SECONDS) theirs.push(timed(peerCommand, folder).seconds)
  }
  const times = { hpurl: median(ours.map(({ seconds }) => seconds)), [peer]: median(theirs) }
  return { work, times, megabytes: Math.max(...ours.map(({ megabytes }) => megabytes)) }
}

function site(name) {
  const folder = siteFolder(name)
  const flags =
    '--offline --include-fragments --no-ignore --no-progress --index-files index.html --extensions html'
  return compare(name, folder, 'lychee', [
    fromConda('lychee=0.23'),
    ...flags.split(' '),
    '--root-dir',
    folder,
    '.',
  ])
}

/** Node's API reference, as Debian packs it. */
function markdown() {
  const source = join(fromDebian('nodejs-doc'), 'usr/share/doc/nodejs/api')
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-bench-'))
  try {
    let size = 0
    for (const name of readdirSync(source).filter((file) => /\.md(\.gz)?$/.test(file))) {
      const packed = readFileSync(join(source, name))
      const bytes = name.endsWith('.gz') ? gunzipSync(packed) : packed
      writeFileSync(join(folder, name.replace(/\.gz$/, '')), bytes)
      size += bytes.length
    }
    // It has no offline flag, so it is told to leave out every link with a scheme or a host.
    writeFileSync(
      join(folder, 'offline.conf'),
      JSON.stringify({ ignorePatterns: [{ pattern: '^\\s*([\\w+.-]+:|//)' }] }),
    )
    const program = join(fromNpm('markdown-link-check@3'), 'markdown-link-check/markdown-link-check')
    const work = `${(size / 1e6).toFixed(1)} MB of Markdown`
    return compare(work, folder, 'markdown-link-check', [
      process.execPath,
      program,
      '--config',
      'offline.conf',
      '.',
    ])
  } finally {
    rmSync(folder, { recursive: true })
  }
}

const NAMES = [...SITES, 'markdown']

export function checking(names = NAMES) {
  const unknown = names.find((name) => !NAMES.includes(name))
  if (unknown) throw new Error(`No site "${unknown}"; there are ${NAMES.join(', ')}`)
  return names.map((name) => (name === 'markdown' ? markdown() : site(name)))
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(TABLES.check(checking(process.argv.length > 2 ? process.argv.slice(2) : NAMES)))
