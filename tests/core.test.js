import fc from 'fast-check'
import { entries, get, getAll, HPURL, parse, split, stringify, stripDirective, update } from 'hpurl'
import { describe, expect, test } from 'vitest'
import { anyLink, anyText, wellFormedText } from './support/arbitraries.js'
import { codeOf, platformEntries } from './support/platform.js'

const accepted = anyLink.filter((link) => URL.canParse(link, 'https://base.example/'))

describe('readers', () => {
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
})

describe('writers', () => {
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
})

describe('HPURL', () => {
  test('hashParams is live in both directions', () => {
    const url = new HPURL('page?x=1#?keep=%7e', 'https://a.example/')
    const params = url.hashParams
    params.set('a', 'b')
    url.hashPrefix = 'top'
    expect([url instanceof URL, url.href]).toEqual([true, 'https://a.example/page?x=1#top?keep=%7e&a=b'])
    url.hash = '#s?c=d'
    expect([...params]).toEqual([['c', 'd']])
    url.href = 'https://b.example/'
    expect([params.size, url.hashParams === params, params instanceof URLSearchParams]).toEqual([
      0,
      true,
      true,
    ])
  })

  test('it keeps a directive last', () => {
    const url = new HPURL('https://a.example/#s?b=1:~:text=x')
    url.hashParams.append('a', '2')
    url.hashParams.sort()
    expect([url.hash, url.hashPrefix]).toEqual(['#s?a=2&b=1&:~:text=x', 's'])
  })

  test('it follows URLSearchParams through any edits', () => {
    const text = fc.constantFrom('a', 'b', '', '?', 'é #-')
    const edit = fc.oneof(
      fc.tuple(fc.constantFrom('append', 'set', 'delete'), text, text),
      fc.tuple(fc.constantFrom('delete', 'sort'), text),
    )
    const property = fc.property(fc.array(edit), (edits) => {
      const [url, twin] = [new HPURL('https://a.example/#s'), new URLSearchParams()]
      for (const [method, ...args] of edits)
        for (const params of [url.hashParams, twin]) params[method](...args)
      expect([[...url.hashParams], entries(url), url.hashPrefix]).toEqual([[...twin], [...twin], 's'])
    })
    fc.assert(property)
  })

  test('a relative link needs a base', async () =>
    expect(await codeOf(() => new HPURL('/p'))).toBe('INVALID_LINK'))
})
