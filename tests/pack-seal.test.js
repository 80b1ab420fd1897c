import { createDecipheriv } from 'node:crypto'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import fc from 'fast-check'
import { pack, unpack } from 'hpurl/pack'
import { generateSealKey, seal, unseal } from 'hpurl/seal'
import { describe, expect, test } from 'vitest'
import { anyJson, wellFormedText } from './support/arbitraries.js'
import { codeOf } from './support/platform.js'

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'
const bytesOf = (text) => Buffer.from(text.slice(1), 'base64url')

describe('pack', () => {
  const document = { lines: Array.from({ length: 30_000 }, (_, n) => `line ${n * n}`) }

  test('any JSON value comes back', () => {
    fc.assert(fc.property(anyJson, (value) => void expect(unpack(pack(value))).toEqual(value)))
    expect(unpack(pack(document))).toEqual(document)
  })

  test('the format is raw DEFLATE, or the JSON where that is shorter', () => {
    expect(pack({ a: 1 })).toBe('jeyJhIjoxfQ')
    expect(pack(document)).toMatch(/^z[\w-]+$/)
    expect(JSON.parse(inflateRawSync(bytesOf(pack(document))))).toEqual(document)
  })

  test('every cut of a value is refused', async () => {
    for (const text of [pack({ a: 1 }), pack(document.lines.slice(0, 50))]) {
      for (let end = 0; end < text.length; end++)
        expect(await codeOf(() => unpack(text.slice(0, end)))).toBe('UNPACK_FAILED')
    }
  })

  test.each(['x123', 'jeyJhIjoxfQ==', 'jeyJhIjoxfR', 'j_w', 'z____', null])('%j is refused', async (text) => {
    expect(await codeOf(() => unpack(text))).toBe('UNPACK_FAILED')
  })

  test('the limit is exact, in both directions', async () => {
    const text = `z${deflateRawSync(JSON.stringify('x'.repeat(998))).toString('base64url')}`
    expect(unpack(text, { maxBytes: 1000 })).toHaveLength(998)
    expect(await codeOf(() => unpack(text, { maxBytes: 999 }))).toBe('TOO_LARGE')
    expect(await codeOf(() => pack('x'.repeat(998), { maxBytes: 999 }))).toBe('TOO_LARGE')
    expect(await codeOf(() => unpack(text, { maxBytes: Number.NaN }))).toBe('INVALID_OPTION')
  })

  test('what JSON would change is refused', async () => {
    const cycle = {}
    cycle.self = cycle
    for (const value of [undefined, Infinity, new Set(), cycle, () => {}])
      expect(await codeOf(() => pack(value))).toBe('INVALID_VALUE')
  })
})

describe('seal', () => {
  const key = generateSealKey()

  test('any JSON value comes back', async () => {
    const property = fc.asyncProperty(anyJson, wellFormedText, async (value, context) => {
      expect(
        await unseal(await seal(value, key, { context }), [generateSealKey(), key], { context }),
      ).toEqual(value)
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
      ...[...`${ALPHABET}+/= `.replace(own, '')].map(
        (other) => text.slice(0, at) + other + text.slice(at + 1),
      ),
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
})
