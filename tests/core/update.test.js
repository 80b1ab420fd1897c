import fc from 'fast-check'
import { entries, parse, stringify, stripDirective, update } from 'hpurl'
import { expect, test } from 'vitest'
import { anyLink, anyText, wellFormedText } from '../support/arbitraries.js'
import { codeOf, platformEntries } from '../support/platform.js'

const accepted = anyLink.filter((link) => URL.canParse(link, 'https://base.example/'))

test.each([
  ['', { v: '1+1' }, '#?v=1%2B1'],
  ['#/inbox', { tab: 'new' }, '#/inbox?tab=new'],
  ['#/shop?k=1', { k: 2 }, '#/shop?k=2'],
  ['?lang=fi#p', { n: 1 }, '?lang=fi#p?n=1'],
  ['#?v=R%26D', { n: 1 }, '#?v=R%26D&n=1'],
  ['', { q: 'a:~:b', page: 3 }, '#?q=a:%7E:b&page=3'],
  ['', { id: 'ab-' }, '#?id=ab%2D'],
  ['#?z=1', { z: 'a/b:c,d e.', y: true }, '#?z=a/b:c,d+e.&y=true'],
  ['#?t=1&x=%zz&&%74=2&y', { t: ['a', 'b'] }, '#?t=a&t=b&x=%zz&&y'],
  ['#?a=1&b=x-', { a: 2 }, '#?a=2&b=x-'],
  ['/p#?a=1', { a: null }, '/p'],
  ['/p#top?a=1', { a: undefined }, '/p#top'],
  ['#?=1&2=x', { '': 3, z: null, 2: 'y' }, '#?=3&2=y'],
  ['/p#?', { a: 1 }, '/p#?a=1'],
  ['#?a=1 &b=2', { b: [] }, '#?a=1 &'],
  ['#?a=1 \n', { b: 2 }, '#?a=1&b=2'],
  ['#s:~:text=x', { a: 1 }, '#s?a=1&:~:text=x'],
  ['#s?a=1&:~:text=x', { b: 2 }, '#s?a=1&b=2&:~:text=x'],
  ['#s?a=1&:~:text=x', { a: null }, '#s:~:text=x'],
  ['#:~:text=why?', { a: 1 }, '#?a=1&:~:text=why?'],
])('update(%j, %j)', (link, changes, expected) => expect(update(link, changes)).toBe(expected))

test('many keys change in one pass', () => {
  const keys = Array.from({ length: 100_000 }, (_, n) => `k${n}`)
  const linkOf = (value) => `#?${keys.map((key) => `${key}=${value}`).join('&')}`
  expect(update(linkOf(1), parse(linkOf(2))) === linkOf(2)).toBe(true)
})

test('a prefix is raw, except for what would cut it', () => {
  expect(update('/p#old?a=1', {}, { prefix: '/a b?c:~:~:d' })).toBe('/p#/a b%3Fc:%7E:%7E:d?a=1')
  expect(update('/p#old', {}, { prefix: '' })).toBe('/p')
})

test('stringify takes an object or pairs', () => {
  expect(stringify({ a: 1, t: ['x', 'y'], none: null })).toBe('a=1&t=x&t=y')
  expect(stringify(entries('#?a=1&b=2&a=3_'))).toBe('a=1&b=2&a=3%5F')
})

test('an object is no value', async () => {
  expect(await codeOf(() => update('', { a: {} }))).toBe('INVALID_VALUE')
  expect(await codeOf(() => stringify('a=b'))).toBe('INVALID_VALUE')
})

test('they spell as URLSearchParams does', () => {
  const property = fc.property(anyText, anyText, (key, value) => {
    const readable = `${new URLSearchParams([[key, `${value}x`]])}`.replace(
      /%2F|%3A|%2C/g,
      decodeURIComponent,
    )
    expect(stringify([[key, `${value}x`]])).toBe(readable)
  })
  fc.assert(property)
})

test('what is written reads back, and the rest stays', () => {
  const property = fc.property(
    accepted.map(stripDirective),
    fc.nat(),
    wellFormedText,
    fc.array(wellFormedText, { maxLength: 3 }),
    (link, pick, fresh, values) => {
      const before = platformEntries(link)
      const key = before[pick % (before.length + 1)]?.[0] ?? fresh
      const written = update(link, { [key]: values })
      const after = platformEntries(written)
      expect(after.filter(([name]) => name === key).map(([, value]) => value)).toEqual(values)
      expect(after.filter(([name]) => name !== key)).toEqual(before.filter(([name]) => name !== key))
      expect(written).not.toMatch(/#.*:~:/s)
      if (after.at(-1)?.[0] === key) expect(written).not.toMatch(/[.,:_*-]$/)
    },
  )
  fc.assert(property, { numRuns: 3000 })
})

test.each([
  [new URLSearchParams('b=2&t=x&t=y'), '#?t=x&t=y&a=1&b=2'],
  [new Map(Object.entries({ t: null, b: [2, 3] })), '#?a=1&b=2&b=3'],
  [entries('#?a=2'), '#?t=old&a=2'],
  [new Map([[7, 'x']]).entries(), '#?t=old&a=1&7=x'],
])('update takes pairs (%#)', (pairs, expected) => expect(update('#?t=old&a=1', pairs)).toBe(expected))

test.each([['a=2'], [null], [undefined], [7], [['ab']], [[null]]])('%j holds no changes', async (changes) => {
  expect(await codeOf(() => update('#', changes))).toBe('INVALID_VALUE')
  expect(await codeOf(() => stringify(changes))).toBe('INVALID_VALUE')
})

test('update needs a link', async () => expect(await codeOf(() => update(null, {}))).toBe('INVALID_LINK'))
