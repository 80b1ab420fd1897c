import fc from 'fast-check'
import { packed } from 'hpurl/pack'
import {
  boolean,
  codec,
  date,
  dateTime,
  defineParams,
  integer,
  json,
  list,
  number,
  oneOf,
  string,
} from 'hpurl/schema'
import { generateKeyPair, sign, verify } from 'hpurl/sign'
import * as v from 'valibot'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { anyJson, anyLink, wellFormedText } from '../support/arbitraries.js'
import { codeOf } from '../support/platform.js'

const view = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, min: 1 }),
  sort: oneOf(['name', 'price'], { default: 'name' }),
  tags: list(string(), { key: 'tag', default: [] }),
})
const only = (param) => defineParams({ x: param })
const hex = codec({
  parse: (text) => (/^[\da-f]+$/.test(text) ? BigInt(`0x${text}`) : undefined),
  serialize: (n) => n.toString(16),
})
const anyDay = fc
  .date({ min: new Date(1900, 0, 1), max: new Date(9999, 0, 1), noInvalidDate: true })
  .map((day) => new Date(day.setHours(0, 0, 0, 0)))

const CODECS = {
  string: [string(), wellFormedText],
  integer: [integer(), fc.maxSafeInteger()],
  number: [number(), fc.double({ noNaN: true, noDefaultInfinity: true })],
  boolean: [boolean(), fc.boolean()],
  oneOf: [oneOf(['a b', '', 7]), fc.constantFrom('a b', '', 7)],
  date: [date(), anyDay],
  dateTime: [dateTime(), fc.date({ noInvalidDate: true })],
  json: [json(), anyJson],
  packed: [packed(), anyJson],
  list: [
    list(string(), { default: ['z'] }),
    fc.array(fc.oneof(wellFormedText, fc.constantFrom('', '~', '~~')), { maxLength: 3 }),
  ],
  'list of integers': [list(integer()), fc.array(fc.integer())],
  codec: [hex, fc.bigInt({ min: 0n })],
}

test.each(Object.entries(CODECS))('%s reads back equal, also when signed', async (_, [param, values]) => {
  const { privateKey, publicKey } = await generateKeyPair()
  const property = fc.asyncProperty(values, async (x) => {
    const link = only(param).write('https://a.example/', { x })
    expect(only(param).check(new URL(link))).toEqual({ values: { x }, issues: [] })
    expect(only(param).read(await verify(await sign(link, privateKey), publicKey))).toEqual({ x })
  })
  await fc.assert(property)
})

test('an integer is read only in its one spelling', () => {
  const twin = (text) => (Number.isSafeInteger(+text) && `${+text}` === text ? +text : undefined)
  const nearly = fc.string({ unit: fc.constantFrom(...'0001199/:-.e'), maxLength: 18, size: 'max' })
  const nearLimit = fc.bigInt(-9n, 9n).map((step) => `${2n ** 53n + step}`)
  const property = fc.property(fc.oneof(nearly, nearLimit), (text) => {
    expect(only(integer()).read(`#?x=${text}`).x).toBe(twin(text))
  })
  fc.assert(property, { numRuns: 3000 })
})

test('a mangled link never throws', () => {
  const property = fc.property(anyLink, (link) => {
    for (const [param] of Object.values(CODECS)) {
      const { values, issues } = only(param).check(link.replace('?', '?x='))
      if (issues.length) expect(values.x).toBe(param.default)
    }
  })
  fc.assert(property)
})

test('defaults are left out, keys are renamed, and foreign keys stay', () => {
  expect(view.write('/p#top?utm=%7e&page=4', { page: 1, tags: ['x,y', 'z'], q: '' })).toBe(
    '/p#top?utm=%7e&tag=x,y&tag=z',
  )
  expect(view.write('#?tag=a&q=b', { tags: [], q: undefined })).toBe('')
  expect(view.read('#?tag=a&page=2&page=3')).toEqual({ q: '', page: 2, sort: 'name', tags: ['a'] })
})

test('an empty list is kept apart from its default and from one empty item', () => {
  const sevens = only(list(integer(), { default: [7] }))
  expect([sevens.write('', { x: [] }), sevens.read('#?x=').x, sevens.read('').x]).toEqual(['#?x=', [], [7]])
  expect(view.read(view.write('', { tags: [''] })).tags).toEqual([''])
})

test('issues name the key, the text and the reason', () => {
  expect(view.check('#?page=2abc&sort=size').issues).toEqual([
    { name: 'page', key: 'page', raw: '2abc', reason: 'expected an integer' },
    { name: 'sort', key: 'sort', raw: 'size', reason: 'expected one of name, price' },
  ])
})

test.each([
  [integer(), ['', ' 1', '1.0', '1e3', '0x1', '01', '-0', '9007199254740992']],
  [integer({ min: 1, max: 5 }), ['0', '6']],
  [number(), ['', '.5', '1.', 'NaN', 'Infinity', '1e999', '1,5']],
  [boolean(), ['', '1', 'TRUE']],
  [string({ min: 1, max: 2 }), ['', 'abc']],
  [date(), ['2031-02-30', '2031-3-9', '2031-03-09T00:00']],
  [date({ min: new Date(2031, 2, 9, 15) }), ['2031-03-08']],
  [dateTime(), ['2031-03-09', '2031-03-09T12:00:00', '2031-02-30T00:00:00Z', '0']],
  [list(integer(), { min: 1 }), ['', 'x']],
  [json(), ['{']],
  [packed(), ['zAAA']],
])('parsing is strict (%#)', (param, texts) => {
  for (const raw of texts) {
    expect(only(param).check(`#?x=${encodeURIComponent(raw)}`)).toMatchObject({
      values: { x: undefined },
      issues: [{ raw }],
    })
  }
})

test.each([
  [integer(), [1.5, Number.NaN, '2']],
  [integer({ min: 1 }), [0]],
  [string(), [5, '\ud800']],
  [boolean(), ['true']],
  [oneOf(['a']), ['b']],
  [date(), ['2031-03-09', new Date('x')]],
  [list(string()), ['a', [1]]],
  [json(), [Number.NaN, new Date(), { a: new Map() }, [undefined], 1n]],
  [json(z.object({ a: z.number() })), [{ a: 'x' }, { a: 1, stripped: 2 }]],
])('a value that would not read back is refused (%#)', async (param, values) => {
  for (const x of values) expect(await codeOf(() => only(param).write('', { x }))).toBe('INVALID_VALUE')
})

test('unknown names and shared keys are refused', async () => {
  expect(await codeOf(() => view.write('', { pgae: 2 }))).toBe('INVALID_VALUE')
  expect(await codeOf(() => defineParams({ a: string(), b: string({ key: 'a' }) }))).toBe('INVALID_OPTION')
})

test.each(['Asia/Tokyo', 'America/Los_Angeles'])('a day stays the same day in %s', (zone) => {
  vi.stubEnv('TZ', zone)
  const chosen = new Date(2031, 2, 9)
  expect(chosen.getTimezoneOffset()).not.toBe(0)
  expect([only(date()).write('', { x: chosen }), only(date()).read('#?x=2031-03-09').x]).toEqual([
    '#?x=2031-03-09',
    chosen,
  ])
  vi.unstubAllEnvs()
})

test.each([
  ['zod', z.object({ x: z.number(), y: z.number() })],
  ['valibot', v.object({ x: v.number(), y: v.number() })],
])('json takes a %s validator', (_, validator) => {
  const point = only(json(validator, { default: { x: 0, y: 0 } }))
  expect(point.read(point.write('', { x: { y: 2, x: 1 } })).x).toEqual({ x: 1, y: 2 })
  expect(point.check('#?x={"x":1}')).toMatchObject({
    values: { x: { x: 0, y: 0 } },
    issues: [{ reason: expect.stringMatching(/^y: /) }],
  })
})

test('an asynchronous validator is an issue', () => {
  expect(only(json(z.string().refine(async () => true))).check('#?x="a"').issues[0].reason).toContain(
    'asynchronous',
  )
})
