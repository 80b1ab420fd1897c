import fc from 'fast-check'
import { entries, HPURL } from 'hpurl'
import { expect, test } from 'vitest'
import { codeOf } from '../support/platform.js'

test('hashParams is live in both directions', () => {
  const url = new HPURL('page?x=1#?keep=%7e', 'https://a.example/')
  const params = url.hashParams
  params.set('a', 'b')
  url.hashPrefix = 'top'
  expect([url instanceof URL, url.href]).toEqual([true, 'https://a.example/page?x=1#top?keep=%7e&a=b'])
  url.hash = '#s?c=d'
  expect([...params]).toEqual([['c', 'd']])
  url.href = 'https://b.example/'
  expect([params.size, url.hashParams === params, params instanceof URLSearchParams]).toEqual([0, true, true])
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
