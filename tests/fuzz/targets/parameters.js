import assert from 'node:assert/strict'
import { entries, get, stripDirective, update } from 'hpurl'
import { boolean, date, dateTime, defineParams, integer, json, list, number, string } from 'hpurl/schema'
import { z } from 'zod'
import { platformEntries } from '../../support/platform.js'
import { vectors } from '../../support/vectors.js'

const BASE = 'https://base.example/'
const links = vectors.core.reading.map(({ link }) => link)

const view = defineParams({
  q: string({ default: '' }),
  page: integer({ default: 1, aliases: ['p'] }),
  ratio: number(),
  on: boolean(),
  day: date(),
  at: dateTime(),
  tags: list(string(), { separator: ',', default: [] }),
  ids: list(integer(), { key: 'id' }),
  point: json(z.object({ x: z.int().nonnegative() })),
  size: z.int().min(1).optional(),
})

const onlyQ = defineParams({ q: list(string()) })
const withoutQ = (pairs) => [...pairs].filter(([key]) => key !== 'q')

export const PARAMETER_TARGETS = {
  reading: {
    samples: links.filter((link) => URL.canParse(link, BASE)),
    run: entries,
    isSound: () => true,
    check(read, link) {
      if (URL.canParse(link, BASE)) assert.deepEqual(read, platformEntries(link))
    },
  },
  updating: {
    samples: links,
    run: (link) => update(stripDirective(link), { q: link }),
    isSound: () => true,
    check(updated, link) {
      const written = entries(updated).filter(([key]) => key === 'q')
      assert.deepEqual(written, [['q', link.toWellFormed()]])
      assert.deepEqual(withoutQ(entries(updated)), withoutQ(entries(stripDirective(link))))
    },
  },
  'typed values': {
    samples: [
      '#?q=snowy+owl&p=3&ratio=1.5e-7&on=true&size=2',
      '#?day=2031-03-09&at=2031-03-09T12:00:00%2B02:00',
      '#?tags=a,b%252Cc,,~&id=1&id=-2&point={"x":4}',
    ],
    run(link) {
      const { values, issues } = view.check(link)
      return issues.length ? undefined : values
    },
    check: (values) => assert.deepEqual(view.check(view.write('', values)), { values, issues: [] }),
  },
  adopting: {
    samples: ['/shop?x=1&q=snowy+owl&y=%7e#top?z=2', '/shop?q=a&q=b', '/?q=%26#/route'],
    run(link) {
      const url = URL.canParse(link, BASE) ? new URL(link, BASE) : undefined
      const onlyInSearch = url?.searchParams.has('q') && get(url, 'q') === null
      return onlyInSearch && !/^[^?]*=|:~:/.test(url.hash) ? url : undefined
    },
    check(before) {
      const after = new URL(onlyQ.adopt(before))
      assert.deepEqual([...after.searchParams], withoutQ(before.searchParams))
      assert.deepEqual(withoutQ(entries(after)), withoutQ(entries(before)))
      const moved = entries(after).filter(([key]) => key === 'q')
      assert.deepEqual(
        moved,
        [...before.searchParams].filter(([key]) => key === 'q'),
      )
      assert.equal(onlyQ.adopt(after), after.href)
    },
  },
}
