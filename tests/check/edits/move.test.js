import { chmodSync, mkdirSync, renameSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { move } from '../../../dist/check/edits/move/move.js'
import { check } from '../../../dist/check/index.js'
import { SAVED_AS } from '../../support/command.js'
import { enterRepository, git, read, snapshot } from '../../support/repository.js'
import { enter, REPOSITORY, writeFiles } from '../../support/sites.js'

describe('a file', () => {
  test.each([
    ['[x](docs/a.md#top "docs/a.md")', '[x](new%20place/b.md#top "docs/a.md")'],
    ['[x](./docs/a.md?plain=1#L1)', '[x](./new%20place/b.md?plain=1#L1)'],
    ['[x](/docs/a.md)', '[x](/new%20place/b.md)'],
    ['[x](<docs/a.md>)', '[x](<new place/b.md>)'],
    ['![x][r]\n\n[r]: docs/a.md', '![x][r]\n\n[r]: new%20place/b.md'],
    ['[unused]: docs/a.md', '[unused]: new%20place/b.md'],
    ['<a href="docs/a.md?a&amp;b">x</a>', '<a href="new%20place/b.md?a&amp;b">x</a>'],
    ['[x](docs/a\\.md#gone\\_1)', '[x](new%20place/b.md#gone\\_1)'],
    ['[x](docs/%61.md)', '[x](new%20place/b.md)'],
    ['`[x](docs/a.md)`\n\n    [x](docs/a.md)'],
    ['[x](https://elsewhere.example/docs/a.md)'],
    ['[x](https://site.example/base/docs/a.md)', '[x](https://site.example/base/new%20place/b.md)'],
  ])('%j keeps its spelling', async (before, after = before) => {
    enter({ ...REPOSITORY, 'README.md': before, 'docs/a.md': 'a\n' })
    await move(
      'docs/a.md',
      'new place/b.md',
      before.includes('site.') ? { site: 'https://site.example/base/' } : {},
    )
    expect(snapshot()).toEqual({ 'README.md': after, 'new place/b.md': 'a\n' })
  })

  test('takes its relative links along, with those that leave the repository', async () => {
    const page = (up, self) =>
      `[x](${up}b\\_c.md) [x](/b_c.md) [x](#top) [x](${self}#top) [x](${up}../../issues) [x](gone.md)`
    enter({ ...REPOSITORY, 'a.md': page('', 'a.md'), 'b_c.md': '' })
    await move('a.md', 'x/y/z.md')
    expect(read('x/y/z.md')).toBe(page('../../', 'z.md'))
  })

  test('in HTML, CSS, a notebook and $ref', async () => {
    const files = (name) => ({
      'index.html': `<img srcset="${name}.png 1x, /${name}.png 2x" style="background: url(${name}.png)"><link href="s.css">`,
      's.css': `a { background: url("${name}.png") }`,
      'n.ipynb': JSON.stringify(
        { nbformat: 4, cells: [{ cell_type: 'markdown', source: ['a\n', `![x](${name}.png)`] }] },
        null,
        1,
      ),
      'api.yaml': `a:\n  $ref: '${name}.json#/a'\n`,
      [`${name}.png`]: '',
      [`${name}.json`]: '{"a":1}',
    })
    enter(files('old/a'))
    expect(await move('old', 'new')).toMatchObject({ outcome: 'moved', lost: [] })
    expect(snapshot()).toEqual(files('new/a'))
  })

  test.each(Object.entries(SAVED_AS))('no other byte of a page in %s changes', async (_, save) => {
    const page = (name) => `é € b.md  \n[b.md](${name} "b.md")\n\n[r]: <${name}>\n`
    enter({ 'a.md': save(page('b.md')), 'b.md': '' })
    chmodSync('a.md', 0o640)
    await move('b.md', 'é.md')
    expect([snapshot()['a.md'], statSync('a.md').mode & 0o777]).toEqual([
      save(page('é.md')).toString('latin1'),
      0o640,
    ])
  })

  test('a name that a legacy encoding lacks is escaped', async () => {
    enter({ 'a.md': Buffer.from('é [x](b.md)', 'latin1'), 'b.md': '' })
    await move('b.md', '梟.md')
    expect(snapshot()['a.md']).toBe('é [x](%E6%A2%9F.md)')
  })

  test.each([
    ['b.md', 'B.md', 'B.md'],
    ['b.md', 'docs', 'docs/b.md'],
    ['b.md', 'other/', 'other/b.md'],
    ['b.md', 'a#b?.md', 'a%23b%3F.md'],
    ['b.md', 'c:d.md', './c:d.md'],
  ])('from %s to %s', async (old, now, link) => {
    enter({ 'a.md': '[x](b.md)', 'b.md': '', 'docs/c.md': '' })
    await move(old, now)
    expect([read('a.md'), (await check()).problems]).toEqual([`[x](${link})`, []])
  })
})

test.each([
  ['a.md', 'docs/b.md', 'docs/b.md exists already'],
  ['docs', 'other', 'other exists already'],
  ['docs', 'docs/sub', 'into itself'],
  ['gone.md', 'c.md', 'There is no gone.md'],
  ['a.md', '../a.md', 'not among the files'],
  ['a.md', '.git/a.md', 'not among the files'],
  ['a.md', 'docs/b.md/a.md', 'is a file'],
  ['a.md#one', 'a.md#two', 'a.md#two exists already'],
  ['a.md#one', 'a.md#TWO!', 'a.md#two exists already'],
  ['a.md#three', 'a.md#four', 'neither'],
  ['a.md#one', 'docs/b.md#one', 'by hand first'],
  ['a.md#one', 'c.md', 'file#heading twice'],
])('%s to %s is refused', async (old, now, words) => {
  enter({ ...REPOSITORY, 'a.md': '# One\n# Two\n[x](docs/b.md)', 'docs/b.md': '', 'other/c.md': '' })
  const before = snapshot()
  await expect(move(old, now)).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringContaining(words),
  })
  expect(snapshot()).toEqual(before)
})

test('a move that would lose a link changes nothing', async () => {
  enter({ ...REPOSITORY, 'a.md': '[x](docs) [y](docs/b.md)', 'docs/b.md': '' })
  const before = snapshot()
  expect(await move('docs/b.md', 'b.md')).toMatchObject({
    outcome: 'refused',
    lost: [{ file: 'a.md', link: 'docs' }],
  })
  expect(snapshot()).toEqual(before)
})

test('a read-only page stops the move before it starts', async () => {
  enter({ 'a.md': '[x](c.md)', 'b.md': '[x](c.md)', 'c.md': '' })
  chmodSync('b.md', 0o444)
  const before = snapshot()
  await expect(move('c.md', 'd.md')).rejects.toThrow('Cannot write b.md: it is read-only')
  expect(snapshot()).toEqual(before)
})

test('a move that was made by hand is finished, and a second run changes nothing', async () => {
  enter({
    ...REPOSITORY,
    'a.md': '[x](b.md) [x](sub/b.md)',
    'b.md': '[x](a.md) [x](c.md)',
    'c.md': '',
    'sub/c.md': '',
  })
  renameSync('b.md', 'sub/b.md')
  const { outcome, unsure } = await move('b.md', 'sub/b.md')
  expect([outcome, read('a.md'), read('sub/b.md')]).toEqual([
    'made',
    '[x](sub/b.md) [x](sub/b.md)',
    '[x](../a.md) [x](c.md)',
  ])
  expect(unsure).toMatchObject([{ file: 'sub/b.md', link: 'c.md', suggestion: '../c.md' }])
  expect((await move('b.md', 'sub/b.md')).rewritten).toEqual([])
})

test('what may break and is no link, or cannot be judged, is listed', async () => {
  enter({
    ...REPOSITORY,
    'docs/a.mdx': "import Chart from './chart'\n\n[x](pages/{{page}}.md)",
    'docs/chart.jsx': '',
    Makefile: 'lint docs/a.mdx other/a.mdx',
    'b.md': '[x](https://github.com/owner/name/blob/main/docs/a.mdx)',
  })
  symlinkSync('docs/a.mdx', 'link.mdx')
  const { unsure, redirect } = await move('docs/a.mdx', 'docs/sub/a.mdx')
  expect(unsure.map(({ file, suggestion }) => [file, suggestion])).toEqual([
    ['Makefile', 'docs/sub/a.mdx'],
    ['b.md', 'https://github.com/owner/name/blob/main/docs/sub/a.mdx'],
    ['docs/sub/a.mdx', '../pages/{{page}}.md'],
    ['link.mdx', undefined],
  ])
  expect(redirect).toContain('docs/a.mdx')
})

test('a baseline is kept in step', async () => {
  enter({ ...REPOSITORY, 'a.md': '[x](gone.md) [x](b.md#gone)', 'b.md': '' })
  const baseline = 'old.json'
  await check([], { baseline, updateBaseline: true })
  await move('a.md', 'sub/a.md', { baseline })
  const { problems, notices } = await check([], { baseline })
  expect([problems, notices]).toEqual([[], []])
})

test('a dry run changes nothing, and git applies its diff', async () => {
  enterRepository({
    'a.md': '[x](é%20d/b.md)\r\n',
    'é d/b.md': '[x](../a.md)',
    'é d/c.png': '\0\0',
    'é d/empty': '',
  })
  const before = snapshot()
  const { diff } = await move('é d', 'new/place', { dryRun: true })
  expect(snapshot()).toEqual(before)
  writeFileSync('.git/patch', diff)
  git('apply', '--index', '.git/patch')
  const patched = snapshot()
  git('reset', '--hard')
  await move('é d', 'new/place')
  expect(snapshot()).toEqual(patched)
})

describe('a heading', () => {
  const links = (id) => `[x](a.md#${id}) [x](a.md#${id}?a=1) [x](c.md#set-up)`

  test.each([
    ['set-up', 'Getting started', '## Set up ##', '## Getting started ##', 'getting-started'],
    ['set-up', 'first-steps', 'Set up\n---', 'First steps\n---', 'first-steps'],
    ['Set up', 'The `init` call', '# Set up', '# The `init` call', 'the-init-call'],
    ['set-up', 'start', '<a id="set-up"></a>', '<a id="start"></a>', 'start'],
  ])('from %s to %s', async (old, now, before, after, id) => {
    enter({ 'a.md': `${before}\n\n[x](#Set-Up)`, 'b.md': links('set-up'), 'c.md': '# Set up' })
    const { redirect } = await move(`a.md#${old}`, `a.md#${now}`)
    expect([read('a.md'), read('b.md')]).toEqual([`${after}\n\n[x](#${id})`, links(id)])
    expect(redirect).toContain('<a id="set-up">')
  })

  test('its later twins are numbered anew', async () => {
    enter({ 'a.md': '# Use\n# Use\n# Use\n[1](#use) [2](#use-1) [3](#use-2)' })
    await move('a.md#use', '#Setup')
    expect(read('a.md')).toBe('# Setup\n# Use\n# Use\n[1](#setup) [2](#use) [3](#use-1)')
  })

  test('an explicit id changes, and the words stay', async () => {
    enter({ '.vitepress/config.js': 'export default {}', 'a.md': '# Old {#old}\n[x](/a#old)' })
    await move('a.md#old', 'a.md#new')
    expect(read('a.md')).toBe('# Old {#new}\n[x](/a#new)')
  })

  test('that was reworded by hand, or went to another file', async () => {
    enter({
      ...REPOSITORY,
      'a.md': '# New\n[x](#old) [y](#part)',
      'b.md': '[x](a.md#old) [y](./a.md#part) [z](a.md)',
    })
    mkdirSync('sub')
    writeFiles('.', { 'sub/c.md': '# Piece\n[y](../a.md#part)' })
    await move('a.md#old', 'a.md#new')
    await move('a.md#part', 'sub/c.md#Piece')
    expect(snapshot()).toEqual({
      'a.md': '# New\n[x](#new) [y](sub/c.md#piece)',
      'b.md': '[x](a.md#new) [y](./sub/c.md#piece) [z](a.md)',
      'sub/c.md': '# Piece\n[y](#piece)',
    })
  })
})

describe('on a site', () => {
  const BOOK = {
    ...REPOSITORY,
    'book.toml': '',
    'src/SUMMARY.md': '- [A](a.md)\n- [B](b.md)',
    'src/b.md': '',
  }

  test('a reference by label stays, though it looks like a path', async () => {
    const index = '[x](syntax/notes) {ref}`syntax/notes`'
    enter({
      'conf.py': "extensions = ['myst_parser']",
      'index.md': index,
      'syntax/a.md': '(syntax/notes)=\n# Notes',
    })
    expect(await move('syntax', 'guide/syntax')).toMatchObject({ outcome: 'moved', rewritten: [] })
  })

  test('a name that does not change keeps its case', async () => {
    enter({
      'hugo.toml': '',
      'layouts/_markup/render-link.html': '',
      'content/a.md': '[x](/lang/translate/)',
      'content/lang/Translate.md': '',
    })
    await move('content/lang', 'content/api/lang')
    expect(read('content/a.md')).toBe('[x](/api/lang/translate/)')
  })

  test('a link to a page that git ignores, and that a build writes, is kept', async () => {
    enterRepository({ '.gitignore': 'docs/cli.md', 'mkdocs.yml': '', 'docs/a.md': '[x](cli.md#run)' })
    expect((await move('docs/a.md', 'docs/sub/a.md')).unsure).toEqual([])
    expect(read('docs/sub/a.md')).toBe('[x](../cli.md#run)')
  })

  test('a link to a site beside it is kept', async () => {
    enter({ ...BOOK, 'src/a.md': '[x](../std/index.html)' })
    await move('src/a.md', 'src/part/a.md')
    expect(read('src/part/a.md')).toBe('[x](../../std/index.html)')
  })

  test('the folder that the configuration names is moved by hand, and then its links are mended', async () => {
    enter({ ...BOOK, 'README.md': '[x](src/a.md)', 'src/a.md': '[x](b.html)' })
    await expect(move('src', 'chapters')).rejects.toThrow('in src would leave the site: by book.toml')
    renameSync('src', 'chapters')
    writeFiles('.', { 'book.toml': '[book]\nsrc = "chapters"' })
    await move('src', 'chapters')
    expect([read('README.md'), read('chapters/a.md')]).toEqual(['[x](chapters/a.md)', '[x](b.html)'])
  })

  test('an address outside the links and a page that a setting names are listed', async () => {
    enter({
      'mkdocs.yml': 'extra:\n  start: guides/a.md\n',
      'docs/guides/a.md': '',
      'docs/index.md': '---\nhero: /guides/a/\n---\n',
    })
    const { unsure } = await move('docs/guides', 'docs/learn')
    expect(unsure.map(({ file, suggestion }) => [file, suggestion])).toEqual([
      ['docs/index.md', '/learn/a/'],
      ['mkdocs.yml', 'learn/a.md'],
    ])
  })

  test("a page that would take another's address changes nothing", async () => {
    enter({ 'mkdocs.yml': '', 'docs/index.md': '[x](/z/)', 'docs/z/README.md': '', 'docs/b.md': '' })
    expect(await move('docs/b.md', 'docs/z/index.md')).toMatchObject({
      outcome: 'refused',
      lost: [{ link: '/z/' }],
    })
  })

  test('a folder that a sidebar is filled from is listed', async () => {
    enter({
      'astro.config.mjs': "starlight({ sidebar: [{ autogenerate: { directory: 'guides' } }] })",
      'src/content/docs/guides/a.md': '',
    })
    const { unsure } = await move('src/content/docs/guides', 'src/content/docs/learn/guides')
    expect(unsure).toMatchObject([{ file: 'astro.config.mjs', link: 'guides', suggestion: 'learn/guides' }])
  })
})
