// The published vectors, for any runtime. It imports only the package, so that it also runs beside the tarball.
import { entries, update } from 'hpurl'
import { pack, unpack } from 'hpurl/pack'
import { seal, unseal } from 'hpurl/seal'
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
