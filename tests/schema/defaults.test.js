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
  oneOf,
  string,
} from 'hpurl/schema'
import { expect, test } from 'vitest'
import { z } from 'zod'

const only = (param) => defineParams({ x: param })
const asSet = { parse: (text) => new Set(text), serialize: (set) => [...set].join('') }
const words = { parse: (text) => (text ? text.split(' ') : undefined), serialize: (all) => all.join(' ') }
const nextYear = (day) => day.setFullYear(day.getFullYear() + 1)

test.each([
  ['a list', (given) => list(string(), given), () => [], (tags) => tags.push('x')],
  [
    'a list below its bound',
    (given) => list(string(), { ...given, min: 1 }),
    () => [],
    (tags) => tags.push('x'),
  ],
  ['a list of dates', (given) => list(date(), given), () => [new Date(2031, 2, 9)], ([day]) => nextYear(day)],
  ['nested JSON', json, () => ({ at: { xs: [1] } }), ({ at }) => at.xs.push(2)],
  ['a packed value', packed, () => ({ xs: [] }), ({ xs }) => xs.push(2)],
  ['a day with a time', date, () => new Date(2031, 2, 9, 15), nextYear],
  ['an instant', dateTime, () => new Date(0), nextYear],
  ['a class of your own', (given) => codec(asSet, given), () => new Set('a'), (set) => set.add('b')],
  ['a value with no spelling', (given) => codec(words, given), () => [], (all) => all.push('a')],
  ['a validator', (given) => z.array(z.string()).default(given.default), () => [], (tags) => tags.push('x')],
])('the default of %s belongs to each reader', (_, define, make, change) => {
  const given = make()
  const view = only(define({ default: given }))
  expect(view.write('#?x=1', view.read(''))).toBe('')

  for (const x of [view.read('').x, given]) {
    change(x)
    expect(view.read('').x).toEqual(make())
    expect(view.write('', { x })).toMatch(/^#\?x=./)
  }
})

test('a default from a table of your own keeps its identity', () => {
  const sorts = { name: { id: 'name' }, price: { id: 'price' } }
  const sort = codec({ parse: (id) => sorts[id], serialize: ({ id }) => id }, { default: sorts.name })
  expect(only(sort).read('').x).toBe(sorts.name)
})

test.each([
  [string({ default: 'a' })],
  [integer()],
  [boolean()],
  [oneOf(['null'])],
  [date()],
  [list(string(), { default: ['a'] })],
  [json(z.object({}))],
  [packed(z.object({}))],
  [json({ default: null })],
  [z.string()],
  [z.coerce.number()],
])('null clears (%#)', (param) => {
  expect(only(param).write('#?x=1&y=2', { x: null })).toBe('#?y=2')
})

test('null is written where it is a value', () => {
  for (const param of [json(), z.number().nullable()]) {
    expect([only(param).write('', { x: null }), only(param).read('#?x=null').x]).toEqual(['#?x=null', null])
  }
})

test('a default of null is what a missing or bad parameter reads as', () => {
  const view = only(integer({ default: null }))
  expect(['', '#?x=a', '#?x=0'].map((link) => view.read(link).x)).toEqual([null, null, 0])
})

const digitsOr = (refusal) => (text) => (/^\d+$/.test(text) ? Number(text) : refusal)

test.each([String, JSON.stringify, (n) => n.toString()])('a parse may refuse with null (%#)', (serialize) => {
  const view = only(codec({ parse: digitsOr(null), serialize }, { default: 5 }))
  for (const raw of ['abc', 'null', '']) {
    expect(view.check(`#?x=${raw}`)).toMatchObject({ values: { x: 5 }, issues: [{ raw }] })
  }
  expect(view.write('#?x=1', { x: null })).toBe('')
})

test.each([null, undefined])('a codec that spells null keeps it, and refuses with %s', (refusal) => {
  const parse = (text) => (text === 'none' ? null : digitsOr(refusal)(text))
  const view = only(codec({ parse, serialize: (n) => `${n ?? 'none'}` }, { default: 5 }))
  expect(view.check(view.write('', { x: null }))).toEqual({ values: { x: null }, issues: [] })
  expect(view.check('#?x=abc')).toMatchObject({ values: { x: 5 }, issues: [{ raw: 'abc' }] })
})
