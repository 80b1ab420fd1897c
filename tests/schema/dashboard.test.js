// What a page with several tables, saved views and old bookmarks asks of a view.
import fc from 'fast-check'
import { date, defineParams, integer, list, oneOf, string } from 'hpurl/schema'
import { describe, expect, test } from 'vitest'

const table = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, aliases: ['p'] }),
  tags: list(string(), { key: 'tag', default: [] }),
})
const [orders, users] = [table.prefixed('o.'), table.prefixed('u.')]

describe('prefixed', () => {
  test('one view stands twice in a link', () => {
    const link = users.write(orders.write('', { page: 2 }), { page: 5 })
    expect(link).toBe('#?o.page=2&u.page=5')
    expect([orders, users, table].map((view) => view.read(link).page)).toEqual([2, 5, 1])
  })

  test('keys, aliases, issues and adopting all take the prefix', () => {
    expect(orders.read('#?o.p=3&p=4&o.tag=a')).toEqual({ q: '', page: 3, tags: ['a'] })
    expect(orders.write('#?o.p=3&p=4', { page: 1 })).toBe('#?p=4')
    expect(orders.check('#?o.page=x').issues).toMatchObject([{ name: 'page', key: 'o.page' }])
    expect(orders.adopt('/?o.q=owl&q=wren')).toBe('/?q=wren#?o.q=owl')
  })

  test('a second prefix goes before the first', () => {
    expect(orders.prefixed('left.').write('', { q: 'a' })).toBe('#?left.o.q=a')
  })

  test('a prefix has to be given', () => {
    expect(() => table.prefixed()).toThrow(expect.objectContaining({ code: 'INVALID_OPTION' }))
  })
})

test('null clears the keys of one view, aliases too', () => {
  expect(orders.write('/a#top?o.q=x&u.page=5&o.p=2&z', null)).toBe('/a#top?u.page=5&z')
})

test('two parameters with one key: the error names it', () => {
  expect(() => defineParams({ a: string(), b: string({ aliases: ['a'] }) })).toThrow('the key "a"')
})

describe('pick', () => {
  test('it leaves out the page, other keys, defaults and what is bad, and spells aliases as keys', () => {
    expect(orders.pick('/a?s=1#top?o.tag=b&u.q=x&o.p=2&o.q=snowy%20%6Fwl')).toBe(
      '#?o.q=snowy+owl&o.page=2&o.tag=b',
    )
    expect(orders.pick('/a#?o.page=x&o.q=&u.q=x')).toBe('')
  })

  test('links with the same values give the same text, which holds those values', () => {
    const values = fc.record({ q: fc.string(), page: fc.integer(), tags: fc.array(fc.string()) })
    const property = fc.property(values, ({ q, page, tags }) => {
      const picked = table.pick(table.write('/a#?x=1', { tags, page, q }))
      expect(table.pick(table.write('/b#top', { q, page, tags }))).toBe(picked)
      expect(table.read(picked)).toEqual({ q, page, tags })
    })
    fc.assert(property)
  })
})

describe('migrate', () => {
  const fields = { from: integer({ default: 0 }), to: integer({ default: 9 }), q: string() }
  const splitRange = (params) => {
    if (!params.has('range')) return
    const [from, to] = params.get('range').split('-')
    params.set('from', from)
    params.set('to', to)
  }
  const view = defineParams(fields, {
    migrate(params) {
      splitRange(params)
      params.delete('range')
    },
  })

  test('every kind of source is converted, and none is changed', () => {
    const params = new URLSearchParams('range=1-5')
    for (const source of ['#?range=1-5', params, { entries: [['range', '1-5']] }]) {
      expect(view.read(source)).toEqual({ from: 1, to: 5 })
    }
    expect(String(params)).toBe('range=1-5')
    expect(view.pick('#?x=1&range=1-5')).toBe('#?from=1&to=5')
  })

  test('a write converts the link, so the old key cannot undo it', () => {
    expect(view.write('#?x=%7e&range=1-5', { from: 2 })).toBe('#?x=%7e&from=2&to=5')
    expect(view.write('#?range=1-5', { from: 0 })).toBe('#?to=5')
    expect(view.write('#?x&range=1-5', null)).toBe('#?x')
  })

  test('an old key is adopted from the search', () => {
    expect(view.adopt('/a?range=1-5&lang=fi')).toBe('/a?lang=fi#?from=1&to=5')
    expect(view.adopt('/a?lang=fi#?range=1-5')).toBe('/a?lang=fi#?range=1-5')
  })

  test('under a prefix it sees its own keys, without the prefix', () => {
    const left = view.prefixed('l.')
    expect(left.read('#?l.range=1-5&range=2-3')).toEqual({ from: 1, to: 5 })
    expect(left.write('#?range=2-3&l.range=1-5', { q: 'a' })).toBe('#?range=2-3&l.from=1&l.to=5&l.q=a')
  })

  test("prefixed's own migrate brings in the keys of a time before the prefix", () => {
    const left = view.prefixed('l.', {
      migrate(params) {
        if (params.has('range')) params.set('l.range', params.get('range'))
        params.delete('range')
      },
    })
    expect(left.adopt('/a?range=1-5')).toBe('/a#?l.from=1&l.to=5')
  })

  test('a version tells an old spelling from a new one', () => {
    const counted = defineParams(
      { v: integer(), page: integer({ default: 1 }) },
      {
        migrate(params) {
          if (!params.has('v') && params.has('page')) params.set('page', Number(params.get('page')) + 1)
          params.set('v', '2')
        },
      },
    )
    const links = [
      '#?page=2',
      counted.write('', { page: 3 }),
      counted.pick('#?page=2'),
      counted.adopt('?page=2'),
    ]
    expect(links.map((link) => counted.read(link).page)).toEqual([3, 3, 3, 3])
    expect(counted.write(links[1], null)).toBe('')
  })

  test('a write that it would undo is refused', () => {
    const careless = defineParams(fields, { migrate: splitRange })
    for (const from of [2, null]) {
      expect(() => careless.write('#?range=1-5', { from })).toThrow(
        'Cannot write "from": migrate would change it',
      )
    }
  })

  test('when it throws, that is an issue and the link is read as it is', () => {
    const fragile = defineParams(fields, { migrate: (params) => JSON.parse(params.get('filter')) })
    expect(fragile.check('#?filter={&to=3')).toMatchObject({
      values: { to: 3 },
      issues: [{ reason: expect.stringMatching(/^migrate failed: .*JSON/) }],
    })
  })

  test('one that is asynchronous is an issue, since its edits would come too late', () => {
    const late = defineParams(fields, { migrate: async (params) => params.set('to', await '4') })
    expect(late.check('#?to=3')).toMatchObject({
      values: { to: 3 },
      issues: [{ reason: 'migrate failed: it is asynchronous' }],
    })
  })
})

describe("invalid: 'drop'", () => {
  const states = (options) =>
    defineParams({ s: list(oneOf(['open', 'paid']), { invalid: 'drop', default: ['open'], ...options }) })

  test.each([
    ['#?s=paid&s=held&s=open', {}],
    ['#?s=paid,held,open', { separator: ',', max: 2 }],
  ])('a retired item in %s is an issue, and the others stay', (link, options) => {
    expect(states(options).check(link)).toEqual({
      values: { s: ['paid', 'open'] },
      issues: [{ name: 's', key: 's', raw: 'held', reason: 'expected one of open, paid' }],
    })
  })

  test('what is left may be empty, unless min forbids it', () => {
    expect([states().read('#?s=held').s, states({ min: 1 }).read('#?s=held').s]).toEqual([[], ['open']])
  })

  test('a bad item is still never written, and the option takes no other word', () => {
    expect(() => states().write('', { s: ['held'] })).toThrow('expected one of')
    expect(() => states({ invalid: 'skip' })).toThrow("invalid must be 'drop'")
  })
})

describe('keepDefault', () => {
  const lastWeek = new Date(2031, 2, 2)
  const view = defineParams({ since: date({ default: lastWeek, keepDefault: true }), q: string() })

  test('a value that was set is written, and null still clears', () => {
    expect(view.write('', { since: lastWeek })).toBe('#?since=2031-03-02')
    expect(view.write('#?since=2031-03-02', { since: null, q: 'a' })).toBe('#?q=a')
  })

  test('pick keeps it only where the link has it', () => {
    const links = ['#?since=2031-03-02', '#?q=a', '#?since=soon']
    expect(links.map((link) => view.pick(link))).toEqual(['#?since=2031-03-02', '#?q=a', ''])
  })

  test('a default that has no spelling clears', () => {
    const named = defineParams({ q: string({ default: '', min: 1, keepDefault: true }) })
    expect(named.write('#?q=a', { q: '' })).toBe('')
  })
})
