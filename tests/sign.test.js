import { execFileSync } from 'node:child_process'
import crypto from 'node:crypto'
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { get, update } from 'hpurl'
import { canonicalize, generateKeyPair, scopeNames, sign, verify } from 'hpurl/sign'
import { describe, expect, test } from 'vitest'
import { wellFormedText } from './support/arbitraries.js'
import { workspace } from './support/command.js'
import { codeOf } from './support/platform.js'
import { runVectors } from './support/run-vectors.js'
import { ALL_PASS, vectors } from './support/vectors.js'

const { folder, path, save } = workspace()
const { privateKey, publicKey } = await generateKeyPair()
const other = await generateKeyPair()
const LINK = 'https://shop.example:8443/cart/7?z=1&b=2#summary?qty=3&item=tea'
const signed = await sign(LINK, privateKey)

const privateObject = crypto.createPrivateKey(privateKey)
const publicObject = crypto.createPublicKey(privateObject)
const publicPem = publicObject.export({ format: 'pem', type: 'spki' })
const publicJwk = publicObject.export({ format: 'jwk' })
const privateJwk = privateObject.export({ format: 'jwk' })
const raw = Buffer.from(publicKey, 'base64url')
const rsa = crypto.generateKeyPairSync('rsa', { modulusLength: 2048 })
const webKey = (jwk, usage) => crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, [usage])

test('the published vectors pass', async () => expect(await runVectors(vectors)).toEqual(ALL_PASS))

test('verify gives the parameters without the reserved ones', async () => {
  const link = await sign(`${LINK}&item=2&__proto__=x`, privateKey, {
    embedKey: true,
    scope: 95,
    expiresAt: new Date(4e12),
  })
  const { params, ...rest } = await verify(link, [other.publicKey, publicKey])
  expect(Object.entries(params)).toEqual([
    ['qty', '3'],
    ['item', 'tea'],
    ['__proto__', 'x'],
  ])
  expect(rest).toEqual({
    entries: [
      ['qty', '3'],
      ['item', 'tea'],
      ['item', '2'],
      ['__proto__', 'x'],
    ],
    id: expect.stringMatching(/^[\w-]{42}$/),
    url: 'https://shop.example:8443/cart/7#summary?qty=3&item=tea&item=2&__proto__=x',
    scope: 95,
    key: publicKey,
    expiresAt: new Date(4e12),
  })
})

test('in every scope, a covered change fails and an uncovered one passes', async () => {
  const changes = {
    protocol: ['https:', 'http:'],
    hostname: ['shop.', 'shoq.'],
    port: ['8443', '8444'],
    path: ['/cart/7', '/cart/8'],
    search: ['z=1', 'z=2'],
    prefix: ['#summary', '#pay'],
  }
  const property = fc.asyncProperty(wellFormedText, async (note) => {
    for (let scope = 0; scope < 128; scope++) {
      const link = await sign(update(LINK, { note }), privateKey, { scope })
      const verdict = (from, to) => codeOf(verify(link.replace(from, to), publicKey))
      const covered = scopeNames(scope)
      expect((await verify(link, publicKey)).params.note).toBe(note)
      expect(await verdict('qty=3', 'qty=4')).toBe('BAD_SIGNATURE')
      expect(await verdict('qty=3&item=tea', 'item=tea&qty=3')).toBe(
        covered.includes('sorted') ? 'ok' : 'BAD_SIGNATURE',
      )
      for (const [part, [from, to]] of Object.entries(changes)) {
        expect(await verdict(from, to)).toBe(covered.includes(part) ? 'BAD_SIGNATURE' : 'ok')
      }
    }
  })
  await fc.assert(property, { numRuns: 4 })
})

test('require names what is missing', async () => {
  const narrow = await sign(LINK, privateKey, { scope: ['sorted', 'path'] })
  await expect(verify(narrow, publicKey, { require: ['path', 'hostname'] })).rejects.toMatchObject({
    code: 'SCOPE_TOO_NARROW',
    message: 'The signature omits hostname',
  })
  expect(await codeOf(verify(narrow, publicKey, { require: 16 }))).toBe('ok')
})

test('expiry counts from now, replaces an old one, and says when it came', async () => {
  const link = await sign(`${LINK}&_exp=soon`, privateKey, { expiresIn: '15m' })
  expect(get(link, '_exp') - Date.now() / 1000).toBeCloseTo(900, -2)
  await expect(verify(await sign(LINK, privateKey, { expiresAt: 1e9 }), publicKey)).rejects.toThrow(
    '2001-09-09T01:46:40',
  )
})

test.each([
  [{ scope: 128 }],
  [{ scope: 1.5 }],
  [{ scope: ['host'] }],
  [{ scope: 'path' }],
  [{ expiresAt: 1.8e12 }],
  [{ expiresAt: new Date('x') }],
  [{ expiresIn: 'soon' }],
  [{ expiresIn: -1 }],
  [{ expiresIn: 1, expiresAt: 1 }],
])('the option %j is refused', async (options) =>
  expect(await codeOf(sign(LINK, privateKey, options))).toBe('INVALID_OPTION'),
)

test.each([
  ['/p#?a=1', 'UNSUPPORTED_LINK'],
  ['mailto:a@b.example#?a=1', 'UNSUPPORTED_LINK'],
  ['file://host/p', 'UNSUPPORTED_LINK'],
  ['https://u@a.example/', 'UNSUPPORTED_LINK'],
  ['https://a.example/#:\t~:text=x', 'UNSUPPORTED_LINK'],
  [undefined, 'UNSUPPORTED_LINK'],
  ['https://a.example/#?_exp=soon', 'MALFORMED'],
])('signing %j gives %s', async (link, code) => expect(await codeOf(sign(link, privateKey))).toBe(code))

test('a link that is, or would become, too long is refused', async () => {
  const longest = `https://a.example/#?a=${'x'.repeat(2 ** 21 - 22)}`
  expect(await codeOf(sign(longest, privateKey))).toBe('TOO_LARGE')
  expect(await codeOf(verify(`${longest}x`, publicKey))).toBe('TOO_LARGE')
  expect(await codeOf(verify(await sign(longest.slice(0, -89), privateKey), publicKey))).toBe('ok')
})

test('calls that overlap, on short and long links, keep their own messages', async () => {
  const lengths = [1, 4000, ...Array.from({ length: 12 }, (_, n) => 4070 + n), 9000, 2]
  const links = lengths.map((length) => `https://a.example/#?a=${'x'.repeat(length)}`)
  const all = await Promise.all(links.map((link) => sign(link, privateKey)))
  const byNode = (link) =>
    crypto.verify(
      null,
      Buffer.from(canonicalize(link)),
      publicObject,
      Buffer.from(get(link, '$'), 'base64url'),
    )
  expect(all.filter((link) => !byNode(link))).toEqual([])
  const tampered = all.map((link) => link.replace('x&$', 'y&$'))
  const verdicts = await Promise.all([...all, ...tampered].map((link) => codeOf(verify(link, publicKey))))
  expect(verdicts).toEqual([...all.map(() => 'ok'), ...all.map(() => 'BAD_SIGNATURE')])
})

test('dot segments are resolved as browsers resolve them', async () => {
  const link = await sign('https://a.example/a/.x/../b/./c', privateKey)
  expect(link).toMatch(/^https:\/\/a.example\/a\/b\/c#/)
  expect(await codeOf(verify(link.replace('/b/', '/.x/../b/'), publicKey))).toBe('ok')
})

describe('keys', () => {
  const ssh = Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'), raw]).toString('base64')

  test.each(
    Object.entries({
      'text with a line end': () => `\ufeff${publicKey}\r\n`,
      PEM: () => publicPem,
      'PEM from a variable': () => publicPem.replaceAll('\n', '\\n'),
      JWK: () => publicJwk,
      'JWK as text': () => JSON.stringify(publicJwk),
      'JWK set': () => ({ keys: [rsa.publicKey.export({ format: 'jwk' }), publicJwk] }),
      SSH: () => `ssh-ed25519 ${ssh} links@example.com`,
      bytes: () => new Uint8Array(raw),
      KeyObject: () => publicObject,
      CryptoKey: () => webKey(publicJwk, 'verify'),
      verifier: () => ({
        publicKey,
        verify: async (message, signature) => crypto.verify(null, message, publicObject, signature),
      }),
    }),
  )('public: %s', async (_, key) => expect((await verify(signed, await key())).key).toBe(publicKey))

  test.each(
    Object.entries({
      'PEM with a BOM and CRLF': () => `\ufeff${privateKey.replaceAll('\n', '\r\n')}`,
      'PEM from a variable': () => privateKey.replaceAll('\n', '\\n'),
      'PEM as bytes': () => Buffer.from(privateKey),
      JWK: () => privateJwk,
      KeyObject: () => privateObject,
      CryptoKey: () => webKey(privateJwk, 'sign'),
      pair: () => ({ privateKey, publicKey }),
      signer: () => ({ publicKey, sign: async (message) => crypto.sign(null, message, privateObject) }),
    }),
  )('private: %s', async (_, key) => {
    expect(await sign(LINK, await key(), { embedKey: true })).toBe(
      await sign(LINK, privateKey, { embedKey: true }),
    )
  })

  test.each([
    [publicKey, 'a public key'],
    [publicPem, 'a public key'],
    [publicJwk, 'a public key'],
    [publicObject, 'a public key'],
    [rsa.privateKey, 'RSA'],
    [rsa.privateKey.export({ format: 'pem', type: 'pkcs8' }), 'RSA'],
    [
      privateObject.export({ format: 'pem', type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'x' }),
      'passphrase',
    ],
    [privateKey.replace(/.{9}\n-/, '\n-'), 'damaged'],
    [undefined, 'PKCS #8'],
  ])('a wrong private key says what it is (%#)', async (key, words) => {
    const error = await sign(LINK, key).catch((caught) => caught)
    expect([error.code, error.message]).toEqual(['INVALID_KEY', expect.stringContaining(words)])
    expect(error.message).not.toContain(privateKey.slice(52, 70))
  })

  test.each([
    [privateKey, 'private'],
    [privateJwk, 'private'],
    [privateObject, 'private'],
    [rsa.publicKey, 'RSA'],
    [rsa.publicKey.export({ format: 'pem', type: 'spki' }), 'RSA'],
    [[], 'Expected'],
    [undefined, 'Expected'],
    [[publicKey, 'junk'], 'Expected'],
    [`${publicKey.slice(0, -1)}B`, 'Expected'],
    [crypto.generateKeyPairSync('x25519').publicKey, 'Expected'],
  ])('a wrong public key says what it is (%#)', async (key, words) => {
    await expect(verify('not even a link', key)).rejects.toMatchObject({
      code: 'INVALID_KEY',
      message: expect.stringContaining(words),
    })
  })

  test('every key of small order is refused, with either sign', async () => {
    const tooHigh = Array.from({ length: 20 }, (_, n) => `${(0xec + n).toString(16)}${'ff'.repeat(30)}7f`)
    const order8 = [
      'c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a',
      '26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05',
    ]
    for (const hex of ['00'.repeat(32), `01${'00'.repeat(31)}`, ...tooHigh, ...order8]) {
      const key = Buffer.from(hex, 'hex')
      expect(await codeOf(verify(signed, key))).toBe('INVALID_KEY')
      key[31] |= 128
      expect(await codeOf(verify(signed, key))).toBe('INVALID_KEY')
    }
  })

  test('only true from a verifier passes, and a signer must give a signature', async () => {
    expect(await codeOf(verify(signed, { publicKey, verify: () => 'false' }))).toBe('BAD_SIGNATURE')
    expect(await codeOf(sign(LINK, { publicKey, sign: () => new Uint8Array(3) }))).toBe('SIGNER_FAILED')
  })

  test("OpenSSL's keys work, and OpenSSL verifies our signature", async () => {
    const openssl = (args) => execFileSync('openssl', args.split(' '), { cwd: folder, encoding: 'utf8' })
    openssl('genpkey -algorithm ed25519 -out key.pem')
    const link = await sign(LINK, readFileSync(path('key.pem'), 'utf8'))
    expect(await codeOf(verify(link, openssl('pkey -in key.pem -pubout')))).toBe('ok')
    save('message', canonicalize(link))
    save('signature', Buffer.from(get(link, '$'), 'base64url'))
    expect(openssl('pkeyutl -verify -inkey key.pem -rawin -in message -sigfile signature')).toContain(
      'Verified Successfully',
    )
  })
})
