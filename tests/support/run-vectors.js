// The published vectors, for any runtime. It imports only the package, so that it also runs beside the tarball.
import { entries, update } from 'hpurl'
import { pack, unpack } from 'hpurl/pack'
import { defineParams, integer } from 'hpurl/schema'
import { seal, unseal } from 'hpurl/seal'
import { createIssuer, memoryLedger } from 'hpurl/server'
import { canonicalize, sign, verify } from 'hpurl/sign'

const outcomeOf = (promise) =>
  promise.then(
    () => 'ok',
    (error) => error.code ?? String(error),
  )

export function jwkOf(seedHex, x) {
  const seed = String.fromCharCode(...seedHex.match(/../g).map((byte) => Number.parseInt(byte, 16)))
  return {
    kty: 'OKP',
    crv: 'Ed25519',
    x,
    d: btoa(seed).replaceAll('+', '-').replaceAll('/', '_').replace('=', ''),
  }
}

export async function runVectors({ core, signatures, values }) {
  const failures = []
  let checks = 0
  const check = (name, actual, expected) => {
    checks++
    if (JSON.stringify(actual) !== JSON.stringify(expected)) failures.push({ name, actual, expected })
  }

  for (const { link, entries: expected } of core.reading) check(link, entries(link), expected)
  for (const { link, changes, updated } of core.writing) check(link, update(link, changes), updated)

  const { seed, publicKey, now } = signatures
  for (const { link, options, canonical, signed } of signatures.signing) {
    check(link, await sign(link, jwkOf(seed, publicKey), options), signed)
    check(
      signed,
      [canonicalize(signed), await outcomeOf(verify(signed, publicKey, { now }))],
      [canonical, 'ok'],
    )
  }
  for (const { name, link, publicKey: key = publicKey, options, expect } of signatures.verifying)
    check(name, await outcomeOf(verify(link, key, { ...options, now })), expect)

  const { privateKey, link, signed } = values.keyFile
  check('key file', await sign(link, privateKey), signed)
  check('calls that overlap', await Promise.all([sign(link, privateKey), sign(link, privateKey)]), [
    signed,
    signed,
  ])
  const params = defineParams({ user: integer() })
  const logins = createIssuer({
    url: 'https://app.example/login',
    params,
    privateKey,
    ledger: memoryLedger(),
  })
  const login = await logins.issue({ user: 7 })
  const attempts = [login, login, login.replace('user=7', 'user=1')].map((text) =>
    outcomeOf(logins.redeem(text)),
  )
  check('redeeming', (await Promise.all(attempts)).sort(), ['ALREADY_USED', 'BAD_SIGNATURE', 'ok'])
  for (const { text, value } of values.packed)
    check(text, [unpack(text), unpack(pack(value))], [value, value])
  for (const { text, value, context, expect = 'ok' } of values.sealed) {
    const opening = unseal(text, values.sealKey, { context, now: values.now })
    check(text, await outcomeOf(opening), expect)
    if (expect === 'ok')
      check(
        text,
        [await opening, await unseal(await seal(value, values.sealKey), values.sealKey)],
        [value, value],
      )
  }
  return { checks, failures }
}
