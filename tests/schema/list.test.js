import fc from 'fast-check'
import { defineParams, integer, list, string } from 'hpurl/schema'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { codeOf } from '../support/platform.js'

const only = (param) => defineParams({ x: param })
const commas = only(list(string(), { separator: ',' }))

test.each([',', '|', ' ', '~', '\\', '&', ', ', '--', ',%2C', 'x', '·', '🦉'])(
  'any items come back with the separator %j',
  (separator) => {
    const view = only(list(string(), { separator }))
    const unit = fc.constantFrom(separator, ...separator, ...'%25C~a', encodeURIComponent(separator))
    const property = fc.property(fc.array(fc.string({ unit, maxLength: 4 }), { maxLength: 3 }), (x) => {
      expect(view.check(view.write('', { x }))).toEqual({ values: { x }, issues: [] })
    })
    fc.assert(property, { numRuns: 500 })
  },
)

test.each([
  [['a', 'b'], '#?x=a,b'],
  [['a,b', 'c'], '#?x=a%252Cb,c'],
  [['a', '', 'b'], '#?x=a,,b'],
  [[], '#?x='],
  [[''], '#?x=%7E'],
])('%j is spelled %s', (x, link) => {
  expect([commas.write('', { x }), commas.read(link).x]).toEqual([link, x])
})

test('a repeated key and a stray % are read too', () => {
  expect(commas.read('#?x=a,5%&x=c').x).toEqual(['a', '5%', 'c'])
})

test('bounds count items, and one bad item spoils the list', () => {
  const view = only(list(integer(), { separator: ',', max: 2 }))
  expect(['1,2', '1,2,3', '1,a'].map((text) => view.read(`#?x=${text}`).x)).toEqual([
    [1, 2],
    undefined,
    undefined,
  ])
})

test('a list holds separated lists, and what a validator takes', () => {
  const view = only(list(list(z.number(), { separator: ',' })))
  const x = [[1, 2], [], [3]]
  expect([view.write('', { x }), view.read('#?x=1,2&x=&x=3').x]).toEqual(['#?x=1,2&x=&x=3', x])
})

test.each(['', '%', '2', 'C', 7, null])('the separator %j is refused', async (separator) => {
  expect(await codeOf(() => list(string(), { separator }))).toBe('INVALID_OPTION')
})

test('a misspelled option gets one warning in development', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const define = () => defineParams({ tags: list(string({ max: 9 }), { default: [], seperator: ',' }) })
  define()
  define()
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"seperator" is ignored')]])
  warn.mockRestore()
})
