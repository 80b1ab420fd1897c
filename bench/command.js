import { spawnSync } from 'node:child_process'
import { appendFileSync, closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { median } from './measure.js'
import { bare, inputs, privateKey, publicKey } from './signing.js'

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))
const MAIN = pathOf('../dist/cli/main.js')
// Loading extra certificates would slow a bare `node` as much as the command, and flatter the ratio.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env

function timeNode(args, output = 'ignore') {
  const start = performance.now()
  const { status, output: pipes } = spawnSync(process.execPath, args, {
    env,
    stdio: ['ignore', output, 'inherit', 'pipe'],
  })
  if (status !== 0) throw new Error(`node ${args.join(' ')} exited with ${status}`)
  return { nanoseconds: (performance.now() - start) * 1e6, megabytes: (pipes[3] * 1024) / 1e6 }
}

function hpurl(args, outputFile) {
  const output = openSync(outputFile, 'w')
  const result = timeNode(['--require', pathOf('peak-memory.cjs'), MAIN, ...args], output)
  closeSync(output)
  return result
}

function timeBare(work, count) {
  const start = performance.now()
  for (let n = 0; n < count; n++) work(inputs[n % inputs.length])
  return ((performance.now() - start) * 1e6) / count
}

async function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), 'hpurl-bench-'))
  try {
    return await work((name) => join(folder, name))
  } finally {
    rmSync(folder, { recursive: true })
  }
}

function writeList(path, count) {
  writeFileSync(path, '')
  for (let n = 0; n < count; n += inputs.length)
    appendFileSync(path, inputs.map(({ link }) => `${link.replace('#', `/${n}#`)}\n`).join(''))
}

const listCalls = (path) => ({
  sign: () => hpurl(['sign', '--key', path('key'), '--input', path('links')], path('signed')),
  verify: () => hpurl(['verify', `--key=${publicKey}`, '--input', path('signed')], path('verdicts')),
})

const TEMPLATE = 'https://example.com/join#?id={id}&name={name}'

const tableCalls = (path) => ({
  sign: () =>
    hpurl(
      ['sign', '--key', path('key'), '--csv', path('people.csv'), '--template', TEMPLATE],
      path('signed'),
    ),
  verify: () => hpurl(['verify', `--key=${publicKey}`, '--csv', path('signed')], path('verdicts')),
})

export const lists = (count = 100_000) =>
  inScratch((path) => {
    writeFileSync(path('key'), privateKey)
    writeList(path('links'), count)
    return Object.entries(listCalls(path)).map(([verb, call]) => {
      // Bare crypto runs before and after each call, so that both meet the same machine.
      const rounds = Array.from({ length: 7 }, () => {
        const [before, ours, after] = [
          timeBare(bare[verb], count / 10),
          call(),
          timeBare(bare[verb], count / 10),
        ]
        return { hpurl: ours.nanoseconds / count, 'node:crypto': (before + after) / 2 }
      })
      const byRatio = rounds.sort((a, b) => a.hpurl / a['node:crypto'] - b.hpurl / b['node:crypto'])
      return { work: `hpurl ${verb}, a long list`, times: byRatio[rounds.length >> 1] }
    })
  })

export function startUp() {
  const rounds = Array.from({ length: 41 }, () => [
    timeNode([MAIN, 'parse', inputs[0].link]),
    timeNode(['-e', '0']),
  ])
  const [ours, node] = [0, 1].map((side) => median(rounds.map((round) => round[side].nanoseconds)))
  return [{ work: 'hpurl parse, start to end', ratio: ours / node }]
}

export const memory = () =>
  inScratch((path) => {
    writeFileSync(path('key'), privateKey)
    writeList(path('links'), 1e6)
    const rows = Object.entries(listCalls(path)).map(([verb, call]) => ({
      work: `hpurl ${verb}, a million links`,
      ...call(),
    }))
    writeFileSync(path('people.csv'), 'id,name,email\r\n')
    for (let start = 0; start < 1e6; start += 1e4) {
      const people = Array.from(
        { length: 1e4 },
        (_, n) => `${start + n},"Müller, Ann",ann${n}@example.com\r\n`,
      )
      appendFileSync(path('people.csv'), people.join(''))
    }
    for (const [verb, call] of Object.entries(tableCalls(path)))
      rows.push({ work: `hpurl ${verb} --csv, a million rows`, ...call() })
    const block = Array.from(
      { length: 20_000 },
      (_, n) => `${n},"Owl, snowy",${n * 7},seen by the north marsh sluice\n`,
    ).join('')
    for (let size = 0; size < 1e9; size += block.length) appendFileSync(path('big.csv'), block)
    for (const fragment of ['row=2-10', 'row=100000', 'L1000-L1010']) {
      rows.push({
        work: `hpurl select #${fragment}, a 1 GB file`,
        ...hpurl(['select', `${path('big.csv')}#${fragment}`], path('out')),
      })
    }
    return rows.map(({ work, megabytes }) => ({ work, megabytes }))
  })
