// Seeded schedules of faults, on every ledger. No link may succeed more often than its uses, and none may lose a use.
import fc from 'fast-check'
import { generateKeyPair } from 'hpurl/sign'
import { expect, onTestFinished, test } from 'vitest'
import { startPostgres, startRedis } from '../../../scripts/servers.js'
import { workspace } from '../../support/command.js'
import { CLIENTS, loginsWith, TABLE_IN_MANUAL } from './clients.js'
import { startProxy } from './proxy.js'
import { startRedeemer } from './redeemers.js'

const SEED = Number(process.env.HPURL_FAULT_SEED ?? 1)
const FAULTS = ['none', 'cut before', 'cut after', 'late', 'stall', 'crash']
const ROUNDS = 2 * FAULTS.length
const LINKS_IN_A_ROUND = 150
const REDEEMS_IN_A_ROUND = 840
/** The round in which a redeemer is killed. */
const FATAL_ROUND = 1

const { path } = workspace()
const { privateKey, publicKey } = await generateKeyPair()
const draw = (arbitrary, numRuns, salt) =>
  fc.sample(fc.noBias(arbitrary), { seed: SEED * 1000 + salt, numRuns })

const issuer = loginsWith({ privateKey, expiresIn: '1h' })
const uses = draw(fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 5, 12), ROUNDS * LINKS_IN_A_ROUND, 0)
const links = await Promise.all(
  uses.map((count, user) => issuer.issue({ user }, count > 1 ? { uses: count } : {})),
)

/** Every fault twice. Each round races for its own links, and for those of the round before. */
const schedule = draw(fc.shuffledSubarray(FAULTS, { minLength: FAULTS.length }), 2, 1)
  .flat()
  .map((fault, round) => {
    const range = { min: Math.max(round - 1, 0) * LINKS_IN_A_ROUND, max: (round + 1) * LINKS_IN_A_ROUND - 1 }
    const [[after, times]] = draw(fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 8 })), 1, 100 + round)
    return { fault, after, times, attempts: draw(fc.integer(range), REDEEMS_IN_A_ROUND, 200 + round) }
  })

/** A real server behind a proxy. A crash kills it in the middle of the claims, and it starts again after the round. */
const onServer = (start) => async (name) => {
  const server = await start()
  onTestFinished(server.remove)
  if (start === startPostgres) {
    const { query, close } = await CLIENTS[name](server.url)
    await query(TABLE_IN_MANUAL).finally(close)
  }
  const proxy = await startProxy(server.url)
  onTestFinished(proxy.close)
  let crash
  const kill = (chunk, _, socket) => {
    socket.write(chunk, () => {
      crash ??= server.kill()
    })
  }
  return {
    address: proxy.url,
    processes: 3,
    begin({ fault, ...when }) {
      if (fault !== 'none') proxy.arm(fault === 'crash' ? kill : fault, when)
    },
    async end() {
      proxy.heal()
      await crash?.then(server.start)
      crash = undefined
    },
  }
}

/** The redeemers break their own claims. A crash is a long run of claims that fail. */
const inProcess = (processes) => async (name) => ({
  address: path(`${name.replace(':', '-')}.db`),
  processes,
  begin: ({ fault, after, times }) =>
    fault === 'none'
      ? []
      : [
          ...(fault === 'crash' ? Array(100).fill('cut before') : Array(4 * times).fill(fault)),
          ...Array(after),
        ],
  end() {},
})

test.each([
  ['memory', inProcess(1)],
  ['node:sqlite', inProcess(3)],
  ['node-redis', onServer(startRedis)],
  ['ioredis', onServer(startRedis)],
  ['pg', onServer(startPostgres)],
  ['postgres.js', onServer(startPostgres)],
])(
  '%s: no link succeeds too often, and none loses a use',
  async (name, setUp) => {
    const place = await setUp(name)
    const start = async () => ({ ...(await startRedeemer(name, place.address, publicKey)), unanswered: [] })
    const redeemers = await Promise.all(Array.from({ length: place.processes }, start))
    const successes = uses.map(() => 0)
    const verdicts = { ok: 0, ALREADY_USED: 0, LEDGER_FAILED: 0 }
    /** Links that a killed process had asked for, and had no answer to. */
    const excused = new Set()

    async function redeem(redeemer, issuerName, indexes, faults) {
      const answers = await redeemer.redeem(
        issuerName,
        indexes.map((index) => links[index]),
        faults,
      )
      indexes.forEach((index, at) => {
        const verdict = answers?.[at] ?? 'LEDGER_FAILED'
        verdicts[verdict]++
        if (verdict === 'ok') successes[index]++
        if (verdict === 'LEDGER_FAILED') redeemer.unanswered.push(index)
      })
    }

    for (const [round, step] of schedule.entries()) {
      const faults = place.begin(step)
      // Only where no answer will come is the timeout short, so that a slow machine makes no faults of its own.
      const issuerName = ['stall', 'crash'].includes(step.fault) ? 'hurried' : 'steady'
      const shareOf = (number) => step.attempts.filter((_, at) => at % redeemers.length === number)
      const running = redeemers.map((redeemer, number) =>
        redeem(redeemer, issuerName, shareOf(number), faults),
      )
      const isFatal = round === FATAL_ROUND && redeemers.length > 1
      if (isFatal) await Promise.race(running).then(redeemers[0].kill)
      await Promise.all(running)
      await place.end()
      if (!isFatal) continue
      for (const index of redeemers[0].unanswered) excused.add(index)
      redeemers[0] = await start()
    }
    expect(Object.keys(verdicts)).toEqual(['ok', 'ALREADY_USED', 'LEDGER_FAILED'])
    expect(verdicts.ok + verdicts.ALREADY_USED + verdicts.LEDGER_FAILED).toBeGreaterThan(10_000)
    expect(Math.min(...Object.values(verdicts)), JSON.stringify(verdicts)).toBeGreaterThan(50)

    // The ledger is back. Every use that nobody got in with comes back too, for any issuer.
    await Promise.all(redeemers.map((redeemer) => redeemer.redeem('patient', [])))
    const left = () =>
      uses.flatMap((count, index) => Array(Math.max(count - successes[index], 0)).fill(index))
    const redeemWhatIsLeft = async () => {
      await redeem(redeemers[0], 'patient', left())
      return left().filter((index) => !excused.has(index))
    }
    await expect.poll(redeemWhatIsLeft, { timeout: 120_000 }).toEqual([])
    await redeem(redeemers[0], 'patient', [...uses.keys()])
    expect(uses.flatMap((count, index) => (successes[index] > count ? [links[index]] : []))).toEqual([])
    expect(excused.size).toBeLessThan(links.length / 2)
    if (process.env.HPURL_FAULT_SEED) console.log(name, verdicts, `${excused.size} links excused`)
  },
  600_000,
)
