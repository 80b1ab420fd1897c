import { defineParams } from 'hpurl/schema'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { codeOf } from '../support/platform.js'

const only = (param) => defineParams({ x: param })

test.each([
  [z.string().optional(), 'owl', 'owl'],
  [z.string(), '12', '12'],
  [z.string(), '"a"', '%22a%22'],
  [z.string(), '', ''],
  [z.number().int(), 12, '12'],
  [z.number().catch(1), 5, '5'],
  [z.coerce.number().default(1), 0, '0'],
  [z.boolean(), false, 'false'],
  [z.coerce.boolean().default(true), false, 'false'],
  [z.stringbool(), false, 'false'],
  [z.enum(['a', 'b']), 'b', 'b'],
  [z.coerce.bigint(), 2n ** 64n, '18446744073709551616'],
  [z.coerce.date(), new Date(0), '1970-01-01T00:00:00.000Z'],
  [z.array(z.string()), [], '%5B%5D'],
  [z.array(z.number()), [1, 2], '%5B1,2%5D'],
  [z.object({ a: z.number(), b: z.number() }), { b: 2, a: 1 }, '%7B%22b%22:2,%22a%22:1%7D'],
  [v.optional(v.string(), ''), 'true', 'true'],
  [v.fallback(v.number(), 1), 5, '5'],
  [v.pipe(v.string(), v.transform(Number), v.integer()), 7, '7'],
])('a validator is a field (%#)', (validator, x, text) => {
  expect(only(validator).write('', { x })).toBe(`#?x=${text}`)
  expect(only(validator).check(`#?x=${text}`)).toEqual({ values: { x }, issues: [] })
})

test('its default is what it makes of a missing value', () => {
  const view = defineParams({ a: z.number().default(1), b: v.optional(v.string(), 'x'), c: z.string() })
  expect(view.check('')).toEqual({ values: { a: 1, b: 'x', c: undefined }, issues: [] })
  expect(view.write('#?a=2&b=y', { a: 1, b: 'x' })).toBe('')
})

test('an array is also read from a repeated key', () => {
  const view = only(z.array(z.string()))
  expect([view.read('#?x=a&x=b').x, view.read('#?x=a').x]).toEqual([['a', 'b'], ['a']])
})

test.each([
  [z.number().min(1, 'too small').default(1), '0', 1, 'too small'],
  [z.string().min(3, 'too short'), 'ab', undefined, 'too short'],
  [v.pipe(v.string(), v.email('no address')), 'x', undefined, 'no address'],
  [z.string().refine(async () => true), 'x', undefined, 'asynchronous'],
])('a refusal is an issue in its own words (%#)', (validator, raw, x, reason) => {
  expect(only(validator).check(`#?x=${raw}`)).toEqual({
    values: { x },
    issues: [{ name: 'x', key: 'x', raw, reason: expect.stringContaining(reason) }],
  })
})

test.each([
  [z.number(), '5'],
  [z.number().max(3), 5],
  [z.string(), 5],
  [z.string().trim(), ' a'],
  [z.object({ a: z.number() }), { a: 1, b: 2 }],
  [z.any(), new Map()],
])('a value that would not read back is refused (%#)', async (validator, x) => {
  expect(await codeOf(() => only(validator).write('', { x }))).toBe('INVALID_VALUE')
})
