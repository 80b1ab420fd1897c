import fc from 'fast-check'
import { entries, get } from 'hpurl'
import { expect, test, vi } from 'vitest'
import { trickyText } from '../support/arbitraries.js'
import { platformEntries } from '../support/platform.js'

const escaped = (bytes) => bytes.map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('')
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

test('every pair of bytes, with every kind of ending, decodes as TextDecoder has it', () => {
  const wrong = []
  for (let pair = 0; pair < 2 ** 16; pair++) {
    for (const ending of [[], [0x41], [0x80], [0xbf, 0xbf], [0x80, 0xc0]]) {
      const bytes = [pair >> 8, pair & 0xff, ...ending]
      if (get(`#?a=${escaped(bytes)}`, 'a') !== decoder.decode(Uint8Array.from(bytes))) wrong.push(bytes)
    }
  }
  expect(wrong).toEqual([])
})

test('only hexadecimal digits make an escape', () => {
  for (let code = 0x21; code < 0x180; code++) {
    const link = `#?a=%${String.fromCharCode(code)}1%4${String.fromCharCode(code)}`
    expect(entries(link)).toEqual(platformEntries(link))
  }
})

test('a long value is decoded as a short one is', () => {
  const property = fc.property(trickyText, (text) => {
    const link = `#?a=${'x'.repeat(200)}${text}`
    expect(entries(link)).toEqual(platformEntries(link))
  })
  fc.assert(property, { numRuns: 1000 })
})

test('2 MB of bad escapes are read without decodeURIComponent, whose errors are slow', () => {
  const throwing = vi.spyOn(globalThis, 'decodeURIComponent')
  const pairs = entries(`#?${'%FF&'.repeat(500_000)}`)
  expect([pairs.length, pairs.at(-1), throwing.mock.calls.length]).toEqual([500_000, ['\ufffd', ''], 0])
  throwing.mockRestore()
})
