import { execFileSync } from 'node:child_process'
import crypto from 'node:crypto'
import { readFileSync } from 'node:fs'
import { get } from 'hpurl'
import {
  canonicalize,
  generateKeyPair,
  privateKeyFromSeed,
  publicKeyOf,
  sign,
  toJwks,
  verify,
} from 'hpurl/sign'
import { calculateJwkThumbprint } from 'jose'
import { expect, onTestFinished, test, vi } from 'vitest'
import { workspace } from '../support/command.js'
import { codeOf } from '../support/platform.js'

const { folder, path, save } = workspace()
const { privateKey, publicKey } = await generateKeyPair()
const other = await generateKeyPair()
const LINK = 'https://shop.example:8443/cart/7?z=1&b=2#summary?qty=3&item=tea'
const signed = await sign(LINK, privateKey)

const privateObject = crypto.createPrivateKey(privateKey)
const publicObject = crypto.createPublicKey(privateObject)
const publicPem = publicObject.export({ format: 'pem', type: 'spki' })
const publicDer = publicObject.export({ format: 'der', type: 'spki' })
const publicJwk = publicObject.export({ format: 'jwk' })
const privateJwk = privateObject.export({ format: 'jwk' })
const raw = Buffer.from(publicKey, 'base64url')
const rsa = crypto.generateKeyPairSync('rsa', { modulusLength: 2048 })
const webKey = (jwk, usage) => crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, [usage])

const seed = Buffer.from(privateJwk.d, 'base64url')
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
    'PEM as bytes': () => Buffer.from(publicPem),
    'PEM as an ArrayBuffer': () => new TextEncoder().encode(publicPem).buffer,
    'text as bytes': () => Buffer.from(`${publicKey}\n`),
    bytes: () => new Uint8Array(raw),
    'padded base64': () => raw.toString('base64'),
    DER: () => publicDer,
    'DER in base64': () => publicDer.toString('base64'),
    'PEM in quotes, on one line': () => `"${publicPem.replaceAll('\n', ' ')}"`,
    'PEM below a title': () => `The key for links:\n${publicPem}`,
    'PEM after its private key': () => privateKey + publicPem,
    'a JSON list of PEM': () => JSON.stringify([publicPem, publicPem]),
    'a line of allowed_signers': () => `links@example.com ssh-ed25519 ${ssh}`,
    'bare keys, one a line': () => `${other.publicKey}\r\n\r\n${publicKey} # since March\r\n`,
    'text that was wrapped': () => `${publicKey.slice(0, 20)}\n ${publicKey.slice(20)}`,
    'JWK for signatures': () => ({ ...publicJwk, use: 'sig', key_ops: ['verify'] }),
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
  expect(await publicKeyOf(await key())).toBe(publicKey)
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
  [{ type: 'private', asymmetricKeyType: 'ed25519' }, 'KeyObject'],
  [privateJwk.d, 'privateKeyFromSeed'],
  [seed, 'privateKeyFromSeed'],
  [seed.toString('hex'), 'privateKeyFromSeed'],
  [seed.toString('base64'), 'privateKeyFromSeed'],
])('a wrong private key says what it is (%#)', async (key, words) => {
  const error = await sign(LINK, key).catch((caught) => caught)
  expect([error.code, error.message]).toEqual(['INVALID_KEY', expect.stringContaining(words)])
  expect(error.message).not.toContain(privateKey.slice(52, 70))
})

test.each([
  [privateKey, 'private'],
  [Buffer.from(privateKey), 'private'],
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

test('a seed in any spelling gives its key', async () => {
  const whole = Buffer.concat([seed, raw])
  for (const given of [
    seed,
    new Uint8Array(seed).buffer,
    privateJwk.d,
    `${seed.toString('hex').toUpperCase()}\n`,
    seed.toString('base64'),
    whole,
    whole.toString('hex'),
  ]) {
    expect(await privateKeyFromSeed(given)).toBe(privateKey)
  }
  for (const given of [
    undefined,
    32,
    'a password',
    seed.subarray(1),
    Buffer.concat([seed, seed]),
    privateKey,
  ]) {
    expect(await codeOf(privateKeyFromSeed(given))).toBe('INVALID_KEY')
  }
})

test('toJwks gives each public key once, named by its thumbprint', async () => {
  const jwks = await toJwks([other.publicKey, publicPem, publicKey])
  expect(jwks.keys.slice(1)).toEqual([
    { ...publicJwk, kid: await calculateJwkThumbprint(publicJwk), use: 'sig', alg: 'EdDSA' },
  ])
  expect((await verify(signed, JSON.stringify(jwks))).key).toBe(publicKey)
  expect([await codeOf(toJwks(privateJwk)), await codeOf(toJwks([]))]).toEqual(['INVALID_KEY', 'INVALID_KEY'])
})

test('embedKey refuses halves of two pairs', async () => {
  const key = { privateKey, publicKey: other.publicKey }
  expect(await codeOf(sign(LINK, key, { embedKey: true }))).toBe('INVALID_KEY')
  expect(await sign(LINK, key)).toBe(signed)
})

test('a signer whose public key is not its own makes no link', async () => {
  const signer = { publicKey, sign: (message) => crypto.sign(null, message, privateObject) }
  expect(await sign(LINK, signer)).toBe(signed)
  signer.publicKey = other.publicKey
  expect([await codeOf(sign(LINK, signer)), await codeOf(sign(LINK, signer))]).toEqual([
    'INVALID_KEY',
    'INVALID_KEY',
  ])
})

test.each([
  [undefined, 10],
  [60, 60],
])('a signer that never answers fails after its timeout (%s)', async (timeoutSeconds, seconds) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(vi.useRealTimers)
  const never = () => {
    queueMicrotask(() => vi.advanceTimersByTime(seconds * 1000))
    return new Promise(() => {})
  }
  await expect(sign(LINK, { publicKey, sign: never, timeoutSeconds })).rejects.toMatchObject({
    code: 'SIGNER_FAILED',
    message: expect.stringContaining(`no answer in ${seconds} seconds`),
  })
})

const sshLine = `ssh-ed25519 ${ssh} links@example.com`
const current = other.publicKey

test.each(
  Object.entries({
    'an SSH line': `# ${sshLine}\n${current}`,
    'an SSH line, with no space': `${current}\r\n\t#${sshLine}\r\n`,
    'a bare key': `\ufeff# ${publicKey}\n${current}`,
    'the end of a line': `${current} # was ${sshLine}`,
    'a variable': `# ${sshLine}\\n${current}`,
    'every line of a PEM': `${publicPem.replace(/^./gm, '# $&')}${current}`,
    'the first line of a PEM': `# ${publicPem}${current}`,
    '@revoked': `@revoked * ${sshLine}\n${current}`,
    '@revoked below the key': `${sshLine}\n${current}\n@revoked a.example,b.example ${sshLine}`,
    '@revoked in another file': [publicPem, current, `@revoked ${publicKey}`],
    'a JWK for encryption': {
      keys: [
        { ...publicJwk, use: 'enc' },
        { ...publicJwk, x: current },
      ],
    },
    'a JWK that may not verify': [{ ...publicJwk, key_ops: ['sign'] }, current],
  }),
)('a retired key is not trusted: %s', async (_, keys) => {
  expect(await codeOf(verify(signed, keys))).toBe('BAD_SIGNATURE')
  expect((await verify(await sign(LINK, other.privateKey), keys)).key).toBe(current)
})

test.each([`# ${sshLine}`, `@revoked ${sshLine}`, { ...publicJwk, use: 'enc' }])(
  'a retired key alone is no key (%#)',
  async (key) => await expect(verify(signed, key)).rejects.toThrow('in use for signatures'),
)

test.each([
  [`// ${sshLine}`, '//'],
  [`; ${publicPem}`, ';'],
  [`@cert-authority *.example ${sshLine}`, '@cert-authority'],
  [`expiry-time="20200101" ${sshLine}`, 'expiry-time='],
  [`${current} replaces ${sshLine}`, 'replaces'],
])('a key after a word that we do not know is neither trusted nor passed over (%#)', async (line, word) => {
  await expect(verify(signed, `${current}\n${line}`)).rejects.toMatchObject({
    code: 'INVALID_KEY',
    message: expect.stringContaining(`after "${word}"`),
  })
})

test.each([
  [
    { subtle: { importKey: () => Promise.reject(new Error('Unrecognized name')) } },
    'Chrome 137, Firefox 129 or Safari 17',
  ],
  [{}, 'https'],
])('a browser without Ed25519 is told the way out (%#)', async (webCrypto, words) => {
  const { importSigner, importVerifier } = await import('../../dist/sign/ed25519-web.js')
  vi.stubGlobal('crypto', webCrypto)
  onTestFinished(vi.unstubAllGlobals)
  const error = { code: 'UNAVAILABLE', message: expect.stringContaining(words) }
  await expect(importVerifier(publicKey)).rejects.toMatchObject(error)
  await expect(importSigner(new Uint8Array(48))).rejects.toMatchObject(error)
})

test('no new key starts with a zero byte, since it may be used in WebKitGTK', async () => {
  const random = vi.spyOn(globalThis.crypto, 'getRandomValues')
  onTestFinished(() => random.mockRestore())
  for (const byte of [0, 0, 7]) random.mockImplementationOnce((bytes) => bytes.fill(byte))
  expect((await generateKeyPair()).privateKey).toBe(await privateKeyFromSeed(new Uint8Array(32).fill(7)))
})
