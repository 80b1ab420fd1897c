import { createDecipheriv } from 'node:crypto'
import fc from 'fast-check'
import { generateSealKey, seal, unseal } from 'hpurl/seal'
import { expect, test } from 'vitest'
import { anyJson, wellFormedText } from '../support/arbitraries.js'
import { codeOf } from '../support/platform.js'

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'
const bytesOf = (text) => Buffer.from(text.slice(1), 'base64url')

const key = generateSealKey()

test('any JSON value comes back', async () => {
  const property = fc.asyncProperty(anyJson, wellFormedText, async (value, context) => {
    expect(await unseal(await seal(value, key, { context }), [generateSealKey(), key], { context })).toEqual(
      value,
    )
  })
  await fc.assert(property)
})

test('the format is as documented, with a fresh IV', async () => {
  const text = await seal({ user: 7 }, key, { context: 'reset', expiresAt: 1800000000 })
  const bytes = bytesOf(text)
  const decipher = createDecipheriv('aes-256-gcm', Buffer.from(key, 'base64url'), bytes.subarray(0, 12))
  decipher.setAAD(Buffer.from('hpurl/seal:s:reset')).setAuthTag(bytes.subarray(-16))
  expect(`${text[0]} ${decipher.update(bytes.subarray(12, -16))}${decipher.final()}`).toBe(
    's {"v":{"user":7},"exp":1800000000}',
  )
  expect(await seal(1, key)).not.toBe(await seal(1, key))
})

test.each([1, 12, 123])('every changed character, and every cut, is refused (%i)', async (value) => {
  const text = await seal(value, key)
  const changed = [...text].flatMap((own, at) => [
    text.slice(0, at),
    ...[...`${ALPHABET}+/= `.replace(own, '')].map((other) => text.slice(0, at) + other + text.slice(at + 1)),
  ])
  expect(new Set(await Promise.all(changed.map((candidate) => codeOf(unseal(candidate, key)))))).toEqual(
    new Set(['UNSEAL_FAILED']),
  )
})

test('a wrong key and a wrong context fail alike, and expiry apart', async () => {
  const text = await seal('secret', key, { context: 'a', expiresAt: 100 })
  const errors = await Promise.all(
    [unseal(text, generateSealKey(), { context: 'a' }), unseal(text, key)].map((attempt) =>
      attempt.catch(String),
    ),
  )
  expect(errors).toEqual([expect.stringContaining('Cannot unseal'), errors[0]])
  expect(await codeOf(unseal(text, key, { context: 'a', now: 100 }))).toBe('EXPIRED')
  expect(await unseal(text, key, { context: 'a', now: 99 })).toBe('secret')
})

test('keys are 256 bits', async () => {
  const webKey = (length) =>
    crypto.subtle.generateKey({ name: 'AES-GCM', length }, false, ['encrypt', 'decrypt'])
  for (const bad of ['hunter2', new Uint8Array(16), await webKey(128), undefined])
    expect(await codeOf(seal(1, bad))).toBe('INVALID_KEY')
  for (const good of [await webKey(256), new Uint8Array(32).fill(7)])
    expect(await unseal(await seal(1, good), good)).toBe(1)
  expect(await codeOf(unseal('s', []))).toBe('INVALID_KEY')
})

test.each(['reset', { purpose: 'reset' }, { contxt: 'reset' }, { expires: '1h' }, { ttl: 60 }])(
  'the options %j are refused',
  async (options) => {
    expect(await codeOf(seal(1, key, options))).toBe('INVALID_OPTION')
    expect(await codeOf(unseal(await seal(1, key), key, options))).toBe('INVALID_OPTION')
  },
)

test('one object of options serves both calls', async () => {
  const options = { context: 'reset', expiresIn: '1h', label: 'mine' }
  expect(await unseal(await seal(1, key, options), key, options)).toBe(1)
})

test('an expired value gives its expiry, and nothing of itself', async () => {
  const error = await unseal(await seal('secret', key, { expiresAt: 100 }), key).catch((caught) => caught)
  expect({ ...error }).toEqual({ name: 'HpurlError', code: 'EXPIRED', expiresAt: new Date(100_000) })
})
