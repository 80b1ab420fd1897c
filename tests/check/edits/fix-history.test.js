import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { SAVED_AS } from '../../support/command.js'
import { commit, enterRepository, git, prose, read, snapshot } from '../../support/repository.js'
import { enter, writeFiles } from '../../support/sites.js'

const fix = (options) => check([], { fix: true, ...options })
const page = (...sections) =>
  sections.map(([heading, topic]) => `## ${heading}\n\n${prose(topic)}\n`).join('')

test('a file is followed through its renames, and a heading through its rewordings', async () => {
  enterRepository({ 'a.md': '[x](b.md#diet "T")', 'b.md': page(['Diet', 'mice'], ['Nests', 'twigs']) })
  git('mv', 'b.md', 'c.md')
  const renamed = commit()
  const reworded = commit({ 'c.md': page(['What they eat', 'mice'], ['Nests', 'twigs']) })
  mkdirSync('sub')
  renameSync('c.md', 'sub/d e.md')
  const { problems, fixed } = await fix()
  expect([problems, read('a.md')]).toEqual([[], '[x](sub/d%20e.md#what-they-eat "T")'])
  expect(fixed.map(({ proof }) => proof)).toEqual([
    `Commit ${renamed} renamed b.md to c.md; A change that is not committed renamed c.md to sub/d e.md`,
    `Commit ${reworded} reworded "Diet" to "What they eat"`,
  ])
})

test('the links of a page that moved, and those to a folder, are mended', async () => {
  enterRepository({ 'a.md': `${prose('a')}[x](b.md) [y](old/)`, 'b.md': '', 'old/c.txt': prose('c') })
  git('mv', 'old', 'new')
  commit()
  git('mv', 'a.md', 'new/a.md')
  commit()
  await fix()
  expect(read('new/a.md')).toBe(`${prose('a')}[x](../b.md) [y](./)`)
})

test('a route is followed as a route', async () => {
  enterRepository({
    '.vitepress/config.js': 'export default {}',
    'a.md': '[x](/guide/owls)',
    'guide/owls.md': prose('o'),
  })
  git('mv', 'guide/owls.md', 'guide/birds.md')
  commit()
  await fix()
  expect(read('a.md')).toBe('[x](/guide/birds)')
})

test.each([
  ['was replaced by another section', page(['Range', 'maps'], ['Nests', 'twigs'])],
  ['was removed, beside one that is spelled nearly so', page(['Diets', 'twigs'])],
  ['changed its level too', page(['Food', 'mice'], ['Nests', 'twigs']).replace('## Food', '### Food')],
  ['was split in two', page(['Prey', 'mice'], ['Drink', 'mice'], ['Nests', 'twigs'])],
])('a heading that %s proves nothing', async (_, after) => {
  enterRepository({ 'a.md': '[x](b.md#diet)', 'b.md': page(['Diet', 'mice'], ['Nests', 'twigs']) })
  commit({ 'b.md': after })
  expect(await fix()).toMatchObject({ fixed: [], problems: [{ link: 'b.md#diet' }] })
})

test('a deleted file, one of two twins, and a link that never worked are left alone', async () => {
  const links = '[x](deleted.md) [x](twin1.md)'
  enterRepository({
    'a.md': links,
    'deleted.md': prose('d'),
    'twin1.md': prose('t'),
    'twin2.md': prose('t'),
    'early.md': prose('e'),
  })
  rmSync('deleted.md')
  git('mv', 'twin1.md', 'y.md')
  git('mv', 'twin2.md', 'x.md')
  git('mv', 'early.md', 'late.md')
  commit({ 'sub/deleted.md': prose('other') })
  commit({ 'a.md': `${links} [x](early.md)` })
  const { fixed, problems } = await fix()
  expect([fixed, problems.length]).toEqual([[], 3])
})

test('with since, only the new faults are mended', async () => {
  enterRepository({ 'a.md': '[x](B.md)', 'b.md': '' })
  writeFiles('.', { 'c.md': '[y](B.md)' })
  expect(await fix({ since: 'HEAD' })).toMatchObject({ problems: [], known: 1 })
  expect([read('a.md'), read('c.md')]).toEqual(['[x](B.md)', '[y](b.md)'])
})

test('a dry run changes nothing, and git applies its diff to files in every encoding', async () => {
  const text = `é\n${'\n'.repeat(9)}[x](B.md)\n${'.\n'.repeat(9)}[y](B.md)\n\x1b\n[z](B.md)`
  const files = Object.entries(SAVED_AS).map(([name, save]) => [`${name}.md`, save(text.replace('\x1b', ''))])
  enterRepository({ ...Object.fromEntries(files), 'a "\x1b".md': text, 'b.md': '' })
  const before = snapshot()
  const { diff } = await fix({ dryRun: true })
  expect([snapshot(), diff.includes('\x1b')]).toEqual([before, false])
  await fix()
  const after = snapshot()
  git('checkout', '.')
  writeFileSync('.git/patch', diff)
  git('apply', '.git/patch')
  expect(snapshot()).toEqual(after)
  expect((await check()).problems).toEqual([])
})

test('a read-only file is named with the cause, and the others are mended', async () => {
  const long = `${'n'.repeat(252)}.md`
  enter({ 'a.md': '[x](B.md)', [long]: '[x](B.md)', 'b.md': '' })
  chmodSync('a.md', 0o444)
  expect(await fix()).toMatchObject({
    fixed: [{ file: long }],
    problems: [{ file: 'a.md' }],
    unwritten: [{ file: 'a.md', message: 'Cannot write a.md: it is read-only' }],
  })
})
