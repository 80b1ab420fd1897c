// A login link against the same login as a JWT, whose ids are kept in a Set.
import { createPrivateKey, createPublicKey, randomBytes, sign, verify as verifyBytes } from 'node:crypto'
import { promisify } from 'node:util'
import { defineParams, integer } from 'hpurl/schema'
import { generateSealKey } from 'hpurl/seal'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { generateKeyPair, verify } from 'hpurl/sign'
import { importPKCS8, importSPKI, jwtVerify, SignJWT } from 'jose'
import { median } from './measure.js'

const IN_FLIGHT = 64
const url = 'https://app.example/login'
const params = defineParams({ user: integer() })
const { privateKey, publicKey } = await generateKeyPair()

/** A contender has `issue(user)`, and `start()`, which gives a function from an unused link to its user. */
function hpurlWith(options) {
  const newIssuer = () =>
    createIssuer({
      url,
      params,
      purpose: 'login',
      required: ['user'],
      privateKey,
      ledger: memoryLedger(),
      ...options,
    })
  const { issue } = newIssuer()
  return {
    issue: (user) => issue({ user }),
    start() {
      const { redeem } = newIssuer()
      return async (link) => (await redeem(link)).values.user
    },
  }
}

async function jose() {
  const signer = await importPKCS8(privateKey, 'EdDSA')
  const verifier = await importSPKI(
    createPublicKey(privateKey).export({ format: 'pem', type: 'spki' }),
    'EdDSA',
  )
  const issue = (user) =>
    new SignJWT({ user })
      .setProtectedHeader({ alg: 'EdDSA' })
      .setAudience(url)
      .setJti(randomBytes(12).toString('hex'))
      .setExpirationTime('15m')
      .sign(signer)
  const payloadOf = (token) => jwtVerify(token, verifier, { audience: url })
  return {
    verifying: { issue, start: () => async (token) => (await payloadOf(token)).payload.user },
    redeeming: {
      issue,
      start() {
        const used = new Set()
        return async (token) => {
          const { payload } = await payloadOf(token)
          if (used.has(payload.jti)) throw new Error('The token has been used')
          used.add(payload.jti)
          return payload.user
        }
      },
    },
  }
}

/** The signature alone, in the thread pool: what no library on node:crypto can beat. */
function bareCrypto() {
  const [signer, verifier, isGood] = [
    createPrivateKey(privateKey),
    createPublicKey(privateKey),
    promisify(verifyBytes),
  ]
  return {
    issue(user) {
      const message = Buffer.from(`${url}#?user=${user}`)
      return { user, message, signature: sign(null, message, signer) }
    },
    start:
      () =>
      async ({ user, message, signature }) =>
        (await isGood(null, message, verifier, signature)) && user,
  }
}

/** Nanoseconds a link, while 64 callers each await one after another. Every link must give its own user. */
async function timeOf(userOf, links) {
  let next = 0
  const caller = async () => {
    while (next < links.length) {
      const user = next++
      if ((await userOf(links[user])) !== user) throw new Error(`${links[user]} is not for user ${user}`)
    }
  }
  const start = performance.now()
  await Promise.all(Array.from({ length: IN_FLIGHT }, caller))
  return ((performance.now() - start) * 1e6) / links.length
}

/** The contenders take turns. The machine's speed changes between rounds, so each time counts as a share of its own. */
async function race(contenders, { rounds, count, warmUps }) {
  const runs = []
  for (const [name, { issue, start }] of Object.entries(contenders)) {
    const links = await Promise.all(Array.from({ length: count }, (_, user) => issue(user)))
    runs.push({ name, run: () => timeOf(start(), links), times: [] })
  }
  for (let round = -warmUps; round < rounds; round++) {
    for (const { run, times } of round % 2 ? runs : runs.toReversed()) {
      const time = await run()
      if (round >= 0) times.push(time)
    }
  }
  const totals = runs[0].times.map((_, round) => runs.reduce((sum, { times }) => sum + times[round], 0))
  const shareOf = (times) => median(times.map((time, round) => time / totals[round]))
  return Object.fromEntries(runs.map(({ name, times }) => [name, shareOf(times) * median(totals)]))
}

export async function redeeming({ rounds = 25, count = 2000, warmUps = 4 } = {}) {
  const hashes = Array.from({ length: count }, () => `$argon2id$v=19$${randomBytes(48).toString('base64')}`)
  const [plain, tokens] = [hpurlWith(), await jose()]
  const target = { origin: 'https://app.example', path: '/login' }
  const times = await race(
    {
      redeem: plain,
      joseAndSet: tokens.redeeming,
      bound: hpurlWith({ secret: generateSealKey(), boundTo: async ({ user }) => hashes[user] }),
      verify: {
        ...plain,
        start: () => async (link) => Number((await verify(link, publicKey, target)).params.user),
      },
      jose: tokens.verifying,
      bare: bareCrypto(),
    },
    { rounds, count, warmUps },
  )
  const load = `${IN_FLIGHT} in flight`
  return [
    { work: `redeem, ${load}`, times: { hpurl: times.redeem, 'jose and a Set': times.joseAndSet } },
    { work: `redeem beside bare crypto, ${load}`, times: { hpurl: times.redeem, 'node:crypto': times.bare } },
    { work: `verify alone, ${load}`, times: { hpurl: times.verify, jose: times.jose } },
    {
      work: `redeem with \`boundTo\`, ${load}`,
      times: { hpurl: times.bound, 'hpurl without it': times.redeem },
    },
  ]
}
