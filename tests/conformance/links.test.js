import { createPrivateKey, sign as nodeSign } from 'node:crypto'
import { entries, get, HPURL } from 'hpurl'
import { canonicalize, sign, verify } from 'hpurl/sign'
import { expect, test } from 'vitest'
import * as nodeBackEnd from '../../dist/sign/ed25519-node.js'
import * as webBackEnd from '../../dist/sign/ed25519-web.js'
import { pkcs8Of } from '../../dist/sign/keys/key-file.js'
import { platformEntries } from '../support/platform.js'
import { jwkOf } from '../support/run-vectors.js'
import { publicData } from './public-data.js'

test.each(publicData('wpt-urlencoded-parser').cases)('urlencoded: $input', ({ input, output }) => {
  expect(entries(`#?${input}&`)).toEqual(output)
})

test.each(publicData('wpt-urlsearchparams-sort').cases)('sort: $input', ({ input, output }) => {
  const url = new HPURL(`https://a.example/#?${input}`)
  expect(entries(canonicalize(url))).toEqual(output)
  url.hashParams.sort()
  expect(entries(url)).toEqual(output)
})

test('every valid URL reads as the platform reads it, as it is and with parameters', () => {
  const valid = publicData('wpt-urltestdata').filter((item) => item.href !== undefined)
  expect(valid.length).toBeGreaterThan(500)
  for (const { input, base, hash } of valid) {
    expect(entries(input), input).toEqual(platformEntries(hash))
    expect(entries(`#?${input}`), input).toEqual(platformEntries(`#?${input}`))
    const extended = `${input}#?a=1`
    if (URL.canParse(extended, base ?? undefined))
      expect(entries(extended), input).toEqual(platformEntries(extended, base ?? 'about:blank'))
  }
})

test.each(publicData('rfc8032-ed25519').cases)('RFC 8032: $name', async (vector) => {
  const [seed, publicKey, message, signature] = ['secretKey', 'publicKey', 'message', 'signature'].map(
    (name) => Buffer.from(vector[name], 'hex'),
  )
  const jwk = jwkOf(vector.secretKey, publicKey.toString('base64url'))
  const link = await sign('https://a.example/#?a=1', jwk, { embedKey: true })
  expect((await verify(link, publicKey)).key).toBe(get(link, '@'))
  const reference = createPrivateKey({ key: jwk, format: 'jwk' })
  expect(nodeSign(null, message, reference)).toEqual(signature)

  // Our back ends sign text. A message that is no UTF-8 is stood in for by its hexadecimal spelling.
  const text = Buffer.from(message.toString()).equals(message) ? message.toString() : vector.message
  const expected = nodeSign(null, Buffer.from(text), reference).toString('base64url')
  for (const { importSigner, importVerifier } of [nodeBackEnd, webBackEnd]) {
    const [signer, check] = [await importSigner(pkcs8Of(seed)), await importVerifier(jwk.x)]
    expect([signer.publicKey, await signer.sign(text)]).toEqual([jwk.x, expected])
    expect([await check(text, expected), await check(`${text}x`, expected)]).toEqual([true, false])
  }
})
