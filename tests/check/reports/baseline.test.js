import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { SAVED_AS } from '../../support/command.js'
import { enterRepository, read } from '../../support/repository.js'
import { enter, REPOSITORY, writeFiles } from '../../support/sites.js'

const baseline = 'old.json'
const update = (paths = []) => check(paths, { baseline, updateBaseline: true })
const SITE = { ...REPOSITORY, 'b.md': '[x](é.md) [x](#no) [x](é.md)', 'docs/a.md': '[x](gone.md)' }
const LINES = [
  '  {"file":"b.md","link":"#no","code":"MISSING_TARGET","count":1}',
  '  {"file":"b.md","link":"é.md","code":"MISSING_FILE","count":2}',
  '  {"file":"docs/a.md","link":"gone.md","code":"MISSING_FILE","count":1}',
]
const listOf = (lines) => `[\n${lines.join(',\n')}\n]\n`

test('a baseline is sorted, has no line numbers, and holds from any folder', async () => {
  enter(SITE)
  expect(await update()).toMatchObject({ problems: [], known: 4 })
  expect(read(baseline)).toBe(listOf(LINES))
  writeFiles('.', { 'docs/a.md': '\n\n[x](gone.md)' })
  process.chdir('docs')
  const report = await check([], { baseline: '../old.json' })
  expect([report.problems, report.known, report.notices]).toEqual([[], 1, []])
})

test('one more use of a known link is new', async () => {
  enter({ ...SITE, [baseline]: listOf(LINES), 'docs/a.md': '[x](gone.md)\n[y](gone.md)' })
  expect((await check([], { baseline })).problems).toMatchObject([{ file: 'docs/a.md', line: 2 }])
})

test('entries that are not needed are named, and an update drops them', async () => {
  enter({ ...SITE, [baseline]: listOf(LINES), 'b.md': '[x](#no) [x](é.md)' })
  rmSync('docs', { recursive: true })
  const { problems, notices } = await check([], { baseline })
  expect(problems).toEqual([])
  expect(notices).toMatchObject(
    ['b.md: é.md', 'docs/a.md: gone.md'].map((entry) => ({
      code: 'UNUSED_BASELINE_ENTRY',
      message: expect.stringContaining(entry),
    })),
  )
  await update()
  expect(read(baseline)).toBe(listOf([LINES[0], LINES[1].replace('2', '1')]))
})

test('an update of some files keeps the entries of the others', async () => {
  enter({ ...SITE, [baseline]: listOf(LINES), 'docs/a.md': '' })
  await update(['docs'])
  expect(read(baseline)).toBe(listOf(LINES.slice(0, 2)))
})

test.each(Object.entries(SAVED_AS))(
  'a baseline in %s, with the lines of a merge, is read',
  async (_, save) => {
    enter({
      ...SITE,
      [baseline]: save(`[\n${LINES[2]}\n${LINES[1].replace('2', '1')},\n${LINES.join(',\n')},\n]\n`),
    })
    expect(await check([], { baseline })).toMatchObject({ problems: [], known: 4 })
  },
)

test.each([
  [undefined, 'Add --update-baseline'],
  ['[\n<<<<<<< HEAD\n', 'merge conflict'],
  ['{ "name": "a package" }', 'must be a list'],
])('the baseline %j is refused', async (text, words) => {
  enter({ ...SITE, ...(text && { [baseline]: text }) })
  await expect(check([], { baseline })).rejects.toThrow(words)
  if (text) await expect(update()).rejects.toThrow(words)
})

test('with since too, a problem must be new to both', async () => {
  enterRepository({ 'a.md': 'Old [x](gone.md)', [baseline]: listOf(LINES) })
  writeFiles('.', { ...SITE, '.git/HEAD': read('.git/HEAD'), 'c.md': '[x](new.md)' })
  expect((await check([], { baseline, since: 'HEAD' })).problems).toMatchObject([{ file: 'c.md' }])
})

test('an accent matches in either of its spellings, and an odd entry is named', async () => {
  const entry = { file: 'a.md', link: 'café.md'.normalize('NFD'), code: 'MISSING_FILE', count: 1 }
  enter({
    'a.md': '[x](café.md)',
    'old.json': JSON.stringify([entry]),
    'odd.json': JSON.stringify([entry, { ...entry, count: '1' }]),
  })
  expect(await check([], { baseline: 'old.json' })).toMatchObject({ problems: [], known: 1 })
  await expect(check([], { baseline: 'odd.json' })).rejects.toThrow('a whole number. Entry 2 is not')
})
