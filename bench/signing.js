import crypto from 'node:crypto'
import { get, parse } from 'hpurl'
import { canonicalize, generateKeyPair, sign, verify } from 'hpurl/sign'
import { importPKCS8, importSPKI, jwtVerify, SignJWT } from 'jose'
import sodium from 'sodium-native'
import { WORKLOADS } from './links.js'
import { median, race } from './measure.js'

export const { privateKey, publicKey } = await generateKeyPair()
const privateObject = crypto.createPrivateKey(privateKey)
const publicObject = crypto.createPublicKey(privateObject)

/** The same links made ready for each contender. Bare node:crypto gets bytes, and has nothing to parse. */
async function prepare() {
  const joseKey = await importPKCS8(privateKey, 'EdDSA')
  const toJwt = (link) =>
    new SignJWT({ ...parse(link), aud: link.split('#')[0] })
      .setProtectedHeader({ alg: 'EdDSA' })
      .sign(joseKey)
  const inputs = await Promise.all(
    WORKLOADS['8 pairs'].map(async (link) => {
      const signed = await sign(link, privateKey)
      return {
        link,
        signed,
        jwt: await toJwt(link),
        message: Buffer.from(canonicalize(signed)),
        signature: Buffer.from(get(signed, '$'), 'base64url'),
      }
    }),
  )
  return { inputs, toJwt }
}

export const { inputs, toJwt } = await prepare()
export const bare = {
  sign: ({ message }) => crypto.sign(null, message, privateObject),
  verify: ({ message, signature }) => crypto.verify(null, message, publicObject, signature),
}

function libsodium() {
  const [publicBytes, secret] = [Buffer.alloc(32), Buffer.alloc(64)]
  sodium.crypto_sign_seed_keypair(
    publicBytes,
    secret,
    Buffer.from(privateObject.export({ format: 'jwk' }).d, 'base64url'),
  )
  return {
    publicKey,
    sign(message) {
      const signature = Buffer.alloc(64)
      sodium.crypto_sign_detached(signature, message, secret)
      return signature
    },
    verify: (message, signature) => sodium.crypto_sign_verify_detached(signature, message, publicBytes),
  }
}

const josePublicKey = await importSPKI(publicObject.export({ format: 'pem', type: 'spki' }), 'EdDSA')
const BESIDE_JOSE = {
  verify: {
    hpurl: ({ signed }) => verify(signed, publicKey),
    jose: ({ jwt }) => jwtVerify(jwt, josePublicKey),
  },
  sign: { hpurl: ({ link }) => sign(link, privateKey), jose: ({ link }) => toJwt(link) },
}

export async function signing() {
  const own = libsodium()
  const options = { rounds: 61, sliceMs: 10 }
  const verifying = await race(
    {
      hpurl: BESIDE_JOSE.verify.hpurl,
      libsodium: ({ signed }) => verify(signed, own),
      bare: bare.verify,
    },
    inputs,
    options,
  )
  const signs = await race(
    {
      hpurl: BESIDE_JOSE.sign.hpurl,
      libsodium: ({ link }) => sign(link, own),
      bare: bare.sign,
    },
    inputs,
    options,
  )
  return Object.entries({ verify: verifying, sign: signs }).flatMap(([verb, { hpurl, libsodium, bare }]) => [
    { work: `${verb}, beside bare crypto`, times: { hpurl, 'node:crypto': bare } },
    { work: `${verb}, through libsodium`, times: { hpurl: libsodium, 'node:crypto': bare } },
  ])
}

const IN_FLIGHT = 64

/** Nanoseconds a call while 64 callers each await one after another, and the event loop's longest stall. */
async function underLoad(work, count) {
  let [started, longestStall, lastTick] = [0, 0, performance.now()]
  const tick = () => {
    longestStall = Math.max(longestStall, performance.now() - lastTick)
    lastTick = performance.now()
  }
  const caller = async () => {
    while (started < count) await work(inputs[started++ % inputs.length])
  }
  const [ticker, start] = [setInterval(tick, 1), performance.now()]
  await Promise.all(Array.from({ length: IN_FLIGHT }, caller))
  tick()
  clearInterval(ticker)
  return { time: ((performance.now() - start) * 1e6) / count, stall: longestStall * 1e6 }
}

/** The contenders take turns. Each figure is the median of its rounds. */
async function raceUnderLoad(contenders, { rounds, count }) {
  const runs = Object.entries(contenders).map(([name, work]) => ({ name, work, results: [] }))
  for (const { work } of runs) await underLoad(work, count)
  for (let round = 0; round < rounds; round++) {
    for (const { work, results } of round % 2 ? runs : runs.toReversed())
      results.push(await underLoad(work, count))
  }
  const medians = (figure) =>
    Object.fromEntries(
      runs.map(({ name, results }) => [name, median(results.map((result) => result[figure]))]),
    )
  return { times: medians('time'), stalls: medians('stall') }
}

export async function busyServer(options = { rounds: 21, count: 4000 }) {
  const rows = []
  for (const [verb, contenders] of Object.entries(BESIDE_JOSE)) {
    const alone = await race(contenders, inputs, {
      rounds: options.rounds,
      sliceMs: 20,
      warmUp: options.count,
    })
    const { times, stalls } = await raceUnderLoad(contenders, options)
    rows.push(
      { work: `${verb}, one at a time`, times: alone },
      { work: `${verb}, ${IN_FLIGHT} in flight`, times },
      { work: `${verb}, the longest stall with ${IN_FLIGHT} in flight`, times: stalls },
    )
  }
  return rows
}
