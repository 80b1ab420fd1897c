import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { SAVED_AS } from '../support/command.js'
import { enter, linksTo } from '../support/sites.js'

const HEADINGS = [
  'Installation',
  'Getting started',
  'Step 2',
  'Uninstall tools',
  'Option A',
  'Option B',
  'sort_by',
  'Café',
]
const guide = HEADINGS.map((heading) => `## ${heading}\n`).join('')

test.each([
  ['Guide.md', 'guide.md'],
  ['GUIDE.md#instalation', 'guide.md#installation'],
  ['guide.md#install?os=mac', 'guide.md#installation?os=mac'],
  ['guide.md#getting_started', 'guide.md#getting-started'],
  ['guide.md#getting-strated', 'guide.md#getting-started'],
  ['guide.md#cafe', 'guide.md#café'],
  ['guide.md#step-1'],
  ['guide.md#install-tools'],
  ['guide.md#option-c'],
  ['guide.md#sort_by_key'],
  ['guide.md#licence'],
  ['guid.md'],
])('%s is fixed only if one target is right', async (link, mended = link) => {
  enter({ 'guide.md': guide, 'a.md': linksTo([link]) })
  const { problems } = await check([], { fix: true })
  expect([readFileSync('a.md', 'utf8'), problems.length]).toEqual([
    linksTo([mended]),
    mended === link ? 1 : 0,
  ])
})

test.each([
  ['disable-caching', 'enable-caching', false],
  ['decrypting-data', 'encrypting-data', false],
  ['exporting', 'importing', false],
  ['with-docker', 'without-docker', false],
  ['docker', 'without-docker', false],
  ['major-releases', 'minor-releases', false],
  ['comments', 'commits', false],
  ['java', 'javascript', false],
  ['plan-a', 'plan-b', false],
  ['usage', 'usage-1', false],
  ['colour', 'color', true],
  ['option', 'options', true],
  ['confguration', 'configuration', true],
  ['getting-started', 'getting-started-guide', false],
  ['quick-start', 'start', false],
])('#%s for the only heading, %s: fixed is %s', async (link, heading, isFixed) => {
  enter({ 'a.md': `# ${heading}\n[x](#${link})` })
  await check([], { fix: true })
  expect(readFileSync('a.md', 'utf8')).toBe(`# ${heading}\n[x](#${isFixed ? heading : link})`)
})

test.each(Object.entries(SAVED_AS))('no other byte of a file in %s changes', async (_, save) => {
  const page = (name) =>
    `é € \`[x](B.md)\` B.md  \n[B.md](${name} "B.md") [r] <a href="${name}?a&amp;b">\n\n[r]: <${name}>\n`
  enter({ 'a.md': save(page('B.md')), 'b.md': '' })
  chmodSync('a.md', 0o640)
  const { problems, fixed } = await check([], { fix: true })
  expect([problems.length, fixed.length]).toEqual([0, 3])
  expect(readFileSync('a.md')).toEqual(save(page('b.md')))
  expect([statSync('a.md').mode & 0o777, readdirSync('.')]).toEqual([0o640, ['a.md', 'b.md']])
})

test('an id is written as text, whatever it holds', async () => {
  enter({ 'a.html': `<p id='a"b>'><a href="#a-b">` })
  expect((await check([], { fix: true })).problems).toEqual([])
  expect(readFileSync('a.html', 'utf8')).toBe(`<p id='a"b>'><a href="#a%22b%3E">`)
})

test('a file is not mended a second time through a symbolic link', async () => {
  enter({ 'a.md': '# Install\n[x](#instal)' })
  symlinkSync('a.md', 'b.md')
  expect((await check([], { fix: true })).problems).toEqual([])
  expect(readFileSync('b.md', 'utf8')).toBe('# Install\n[x](#install)')
})

test('dozens of fragments that spell their headings by one rule are no slips, and are left alone', async () => {
  const pageOf = (count) => {
    const names = Array.from({ length: count }, (_, at) => `F${String.fromCharCode(65 + at).repeat(4)}()`)
    return `${names.map((name) => `## ${name}\n\n[x](#${encodeURIComponent(name)})`).join('\n')}\n[x](#gone)`
  }
  enter({ 'reference/a.md': pageOf(20), 'notes/a.md': pageOf(2) })
  const { fixed, problems, uncheckedLinks } = await check([], { fix: true })
  const filesOf = (all) => all.map(({ file }) => file)
  expect([filesOf(fixed), filesOf(problems)]).toEqual([['notes/a.md', 'notes/a.md'], ['notes/a.md']])
  expect(filesOf(uncheckedLinks)).toEqual(Array(21).fill('reference/a.md'))
  expect((await check([], { flavor: 'github' })).problems).toHaveLength(22)
})
