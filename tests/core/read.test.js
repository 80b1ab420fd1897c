import fc from 'fast-check'
import { entries, get, getAll, parse, split, stripDirective } from 'hpurl'
import { expect, test } from 'vitest'
import { anyLink, anyText } from '../support/arbitraries.js'
import { codeOf, platformEntries } from '../support/platform.js'

const accepted = anyLink.filter((link) => URL.canParse(link, 'https://base.example/'))

test.each([
  ['https://host.ext/path#?a=b', { a: 'b' }],
  ['https://host.ext/path?x=y#?a=b', { a: 'b' }],
  ['https://host.ext/path#someanchor?a=b', { a: 'b' }],
  ['https://example.com/page#prefix?x=1&y=2/extra', { x: '1', y: '2/extra' }],
  ['#?v=7%&n=2', { v: '7%', n: '2' }],
  ['#??a=b', { '?a': 'b' }],
  ['#?a=b=c#d:~:e', { a: 'b=c#d:~:e' }],
  [' \n/p#?a=1\t2 \r\n', { a: '12' }],
  ['#?a=1&a=2&flag&&', { a: '1', flag: '' }],
  ['#?a=é%FF', { a: 'é\ufffd' }],
  ['/p?a=b', {}],
  ['/p#a=b', {}],
  ['', {}],
])('parse(%j)', (link, params) => expect({ ...parse(link) }).toEqual(params))

test('inherited names are data', () => {
  expect(Object.entries(parse('#?__proto__=a&constructor=b'))).toEqual([
    ['__proto__', 'a'],
    ['constructor', 'b'],
  ])
  expect(['toString', 'constructor', '__proto__'].filter((key) => key in parse('#?a=b'))).toEqual([])
})

test('anything with href is a link', () => expect(get(new URL('https://a.example/#?a=b'), 'a')).toBe('b'))

test('a key that is left out finds nothing', () =>
  expect([get('#?a=b'), getAll('#?a=b')]).toEqual([null, []]))

test('they equal the platform', () => {
  const property = fc.property(accepted, anyText, (link, absent) => {
    const expected = new URLSearchParams(platformEntries(link))
    expect(entries(link)).toEqual([...expected])
    expect(Object.keys(parse(link)).sort()).toEqual([...new Set(expected.keys())].sort())
    for (const key of [...expected.keys(), absent.toWellFormed()]) {
      expect([get(link, key), parse(link)[key] ?? null]).toEqual([expected.get(key), expected.get(key)])
      expect(getAll(link, key)).toEqual(expected.getAll(key))
    }
  })
  fc.assert(property, { numRuns: 5000 })
})

test('split gives raw parts', () => {
  expect(split('/p?x#a%20?b=%20?')).toEqual({ base: '/p?x', prefix: 'a%20', query: 'b=%20?' })
  expect(split('/p?x')).toEqual({ base: '/p?x', prefix: null, query: null })
  expect(split('#')).toEqual({ base: '', prefix: '', query: null })
})

test.each([
  ['/p#s?a=1&:~:text=x', '/p#s?a=1&'],
  ['/p#:~:text=x', '/p'],
  ['/p:~:q#', '/p:~:q#'],
])('stripDirective(%j)', (link, visible) => expect(stripDirective(link)).toBe(visible))

test('keys that share their first and last letters, or are too long to keep, stay apart', () => {
  const keys = ['abz', 'acz', `a${'b'.repeat(99)}z`, `a${'c'.repeat(99)}z`]
  const link = `#?${[...keys, ...keys].map((key, index) => `${key}=${index}`).join('&')}`
  expect(Object.entries(parse(link))).toEqual(keys.map((key, index) => [key, `${index}`]))
})

test.each([undefined, null, 7, {}, { href: 7 }, ['#?a=b']])('%j is no link', async (link) => {
  for (const read of [parse, entries, get, getAll, split, stripDirective]) {
    expect(await codeOf(() => read(link, 'a'))).toBe('INVALID_LINK')
  }
})
