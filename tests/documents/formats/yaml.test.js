import { cite, select } from 'hpurl/documents'
import { expect, test } from 'vitest'
import { anchorsOf, hasStatuses, linksOf, selects, textsOf } from '../../support/following.js'
import { codeOf } from '../../support/platform.js'

const api = `# An API
defaults: &usual
  retries: 3
  tags: [a, b]
other: &other {retries: 9, wait: 1.50}
paths:
  /birds/{id}:
    summary: One bird
    get:
      <<: [*usual, *other]
      tags: own
      200:
        $ref: '#/defaults'
      1.10: "caf\\xe9 owl"
      empty:
copy: *usual
text: |
  two
  lines
`
const GET = '/paths/~1birds~1%7Bid%7D/get'

selects('api.yaml', api, [
  ['/paths/~1birds~1{id}/summary', 'One bird'],
  ['/defaults', 'retries: 3\ntags: [a, b]'],
  ['/copy/tags/1', 'b'],
  [`${GET}/retries`, '3'],
  [`${GET}/wait`, '1.50'],
  [`${GET}/tags`, 'own'],
  [`${GET}/200/$ref`, '#/defaults'],
  [`${GET}/1.10`, 'café owl'],
  [`${GET}/empty`, ''],
  [`${GET}/<<`],
  ['/text', 'two\nlines\n'],
  ['*other', '{retries: 9, wait: 1.50}'],
  ['L2', 'defaults: &usual\n'],
  [':~:text=One%20bird', 'One bird'],
])

selects('stream.yml', 'a: 1\n---\nb: {c}\n', [
  ['/a', '1'],
  ['/b/c', ''],
])
selects('template.yaml', 'a: {{ b }\n', [
  ['L1', 'a: {{ b }\n'],
  ['', 'a: {{ b }\n'],
])
hasStatuses('application/yaml', api, { found: ['', '/copy'], missing: ['/gone', 'gone'], malformed: ['/~2'] })

test('a target has its value and its place', async () => {
  expect(await select('a.yaml#/b', 'a: &a {x: 1}\r\nb:\r\n  <<: *a\r\n  y: [*a]\r\n')).toEqual([
    {
      kind: 'json-pointer',
      text: '<<: *a\r\ny: [*a]',
      value: { x: 1, y: [{ x: 1 }] },
      start: 20,
      end: 37,
      line: 3,
    },
  ])
})

test('anchors and links', async () => {
  expect(await anchorsOf('yaml', api)).toEqual(['3 *usual', '5 *other'])
  expect(await linksOf('yaml', api)).toEqual([['#/defaults', '#/d']])
})

test('a quote is cited in the source, or else by its value', async () => {
  expect(await cite(api, 'One bird', { type: 'yaml' })).toMatch(/^:~:text=.*One%20bird/)
  expect(await cite(api, 'café owl', { type: 'yaml' })).toBe(`${GET}/1.10`)
  expect(await codeOf(cite('a: {{ b }', 'gone', { type: 'yaml' }))).toBe('QUOTE_NOT_FOUND')
})

const bomb = (repeat) =>
  Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} ${repeat(`*a${n}`)}\n`).join('')

test.each([
  ['an alias bomb', `a0: &a0 [x]\n${bomb((alias) => `[${alias}, ${alias}]`)}`, 'TOO_LARGE'],
  ['a merge bomb', `a0: &a0 {x: 1}\n${bomb((alias) => `{<<: [${alias}, ${alias}]}`)}`, 'TOO_LARGE'],
  ['an alias inside itself', 'a0: &a [*a]', 'TOO_LARGE'],
  ['an alias without an anchor', 'a0: *a', 'BAD_DOCUMENT'],
  ['a tab as indentation', 'a0:\n\tb: 1', 'BAD_DOCUMENT'],
])('%s is refused', async (_, source, code) => expect(await codeOf(select('a.yaml#/a0', source))).toBe(code))

test('thousands of uses of one anchor are no bomb', async () =>
  expect(await textsOf('a.yaml#/4999/a', `- &x {a: 1}\n${'- *x\n'.repeat(5000)}`)).toEqual(['1']))
