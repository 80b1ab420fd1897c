import { deflateRawSync, inflateRawSync } from 'node:zlib'
import fc from 'fast-check'
import { pack, unpack } from 'hpurl/pack'
import { expect, test } from 'vitest'
import { anyJson } from '../support/arbitraries.js'
import { codeOf } from '../support/platform.js'

const bytesOf = (text) => Buffer.from(text.slice(1), 'base64url')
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
