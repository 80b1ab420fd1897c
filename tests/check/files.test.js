import { symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { threadsFor } from '../../dist/check/threads.js'
import { anchorsTo, enter, faultsIn, faultsOf, linksTo, REPOSITORY } from '../support/sites.js'

const filesWithProblems = async (...args) => (await check(...args)).problems.map(({ file }) => file)
const [BAD_MD, BAD_HTML] = [linksTo(['gone']), anchorsTo(['gone'])]

test('a repository is walked as git sees it, and a built site in it is walked whole', async () => {
  enter({
    ...REPOSITORY,
    '.gitignore': 'dist/\r\n*.tmp.*\r\n',
    '.github/a.md': BAD_MD,
    'docs/.gitignore': '/b.md\n!c.tmp.md',
    'docs/b.md': BAD_MD,
    'docs/c.tmp.md': BAD_MD,
    'docs/d.tmp.md': BAD_MD,
    'docs/node_modules/x/a.md': BAD_MD,
    'dist/a.tmp.html': BAD_HTML,
  })
  expect(await filesWithProblems()).toEqual(['.github/a.md', 'docs/c.tmp.md'])
  expect(await filesWithProblems(['docs', 'docs/c.tmp.md'])).toEqual(['docs/c.tmp.md'])
  expect(await filesWithProblems(['dist'])).toEqual(['dist/a.tmp.html'])
})

test('"/" is the top of a site that lies in a repository', async () => {
  enter({
    ...REPOSITORY,
    'web/index.html': '',
    'web/a/b.html': anchorsTo(['/index.html', '/web/index.html']),
  })
  for (const paths of [[], ['web'], ['web/a/b.html']])
    expect(await faultsIn(paths)).toEqual(['MISSING_FILE /web/index.html'])
  expect(await faultsIn(['web/a'], { root: '.' })).toEqual(['MISSING_FILE /index.html'])
})

test('symbolic links may loop or dangle, and nothing outside the root is read', async () => {
  const links = [
    'loop/loop/index.html#a',
    'out.html#gone',
    'up/secret.html#gone',
    'dangling',
    'self',
    '../secret.html',
  ]
  enter({ 'secret.html': BAD_HTML, 'site/index.html': `<p id=a>${anchorsTo(links)}` })
  const targets = { loop: '.', 'out.html': '../secret.html', up: '..', dangling: 'none', self: 'self' }
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, `site/${name}`)
  expect(await check(['site'])).toMatchObject({
    files: 1,
    unchecked: 2,
    problems: links.slice(3).map((link) => ({ link })),
  })
})

test.each([
  ['old', ['a.pdf', '/api/b#L1-L2']],
  ['*.pdf', ['old/a.md', '/api/b#L1-L2']],
  ['#L\\d+-L\\d+$', ['old/a.md', 'a.pdf']],
  [[/^\/API/gi, 'old/**'], ['a.pdf']],
])('ignoring links by %s', async (ignore, left) => {
  const files = { 'a.md': linksTo(['old/a.md', 'a.pdf', '/api/b#L1-L2']) }
  expect(await faultsOf(files, { ignore })).toEqual(left.map((link) => `MISSING_FILE ${link}`))
})

test('an ignored file is not checked, and is still a target', async () => {
  const files = { 'a.md': linksTo(['b.md#gone']), 'b.md': '', 'drafts/c.md': BAD_MD }
  expect(await faultsOf(files, { ignore: ['drafts/', '/b.md'] })).toEqual(['MISSING_TARGET b.md#gone'])
})

test('comments leave out a line, a stretch or a file', async () => {
  const files = {
    'a.md':
      '[x](a) <!-- hpurl-ignore -->\n[x](one)\n\n<!-- hpurl-ignore -->\n\n[x](b)\n[x](two) `<!-- hpurl-ignore -->`\n\n```\n<!-- hpurl-ignore-file -->\n```',
    'b.html':
      '<!-- hpurl-ignore-start: built later -->\n<a href=a>\n<!-- hpurl-ignore-end -->\n<a href=three>',
    'c.mdx': '[x](a)\n\n{/* hpurl-ignore-file */}',
    'd.yaml': 'a:\n  $ref: a # hpurl-ignore\nb:\n  $ref: four',
  }
  expect(await faultsOf(files)).toEqual(['one', 'two', 'three', 'four'].map((link) => `MISSING_FILE ${link}`))
})

test('a large site is read by workers, with the same report; a small one by none', async () => {
  const filler = '<p>owl</p>'.repeat(60_000)
  const names = Array.from({ length: 200 }, (_, n) => `${n}.html`)
  enter(
    Object.fromEntries(
      names.map((name, n) => [name, `${filler}<p id=p${n}>${anchorsTo([`${n + 1}.html#p${n + (n % 2)}`])}`]),
    ),
  )
  const jobs = names.map((path) => ({ path, syntax: 'html' }))
  expect([threadsFor(jobs, 2), threadsFor(jobs.slice(0, 40), 2)]).toEqual([2, 1])
  const alone = await check([], { jobs: 1 })
  expect(alone.problems).toHaveLength(101)
  expect(await check([], { jobs: 2 })).toEqual(alone)
})

test.each([
  [['gone'], {}, /There is no gone to check/],
  [['a.md'], { root: 'sub' }, /not a file or folder under the root/],
  [[], { flavor: 'gatsby' }, /no flavor "gatsby"; there are docusaurus/],
  [[], { site: 'example.com' }, /not a URL/],
  [[], { ignore: ['('] }, /Cannot ignore "\("/],
  [[], { jobs: 0 }, /whole number/],
  [[], { against: 'a.md' }, /must be a folder/],
])('a wrong call is refused: %j %j', async (paths, options, message) => {
  enter({ 'a.md': '', 'sub/b.md': '' })
  await expect(check(paths, options)).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringMatching(message),
  })
})

test('outside a repository, several paths share the working folder as their root', async () => {
  enter({ 'README.md': '', 'docs/a.md': linksTo(['../README.md']) })
  expect([await faultsIn(['README.md', 'docs']), await faultsIn(['docs'])]).toEqual([
    [],
    ['MISSING_FILE ../README.md'],
  ])
})

test('the source of an app has its public folder at the top', async () => {
  const files = {
    'package.json': '{}',
    'index.html': anchorsTo(['/a.svg', '/b.svg']),
    'public/a.svg': '<svg/>',
  }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE /b.svg'])
})

test('a moved file and a forgotten scheme are suggested', async () => {
  enter({
    'a.md': linksTo(['b.md#x', 'owl@a.example', 'www.a.example', 'owl@2x.png']),
    'new place/b.md': '# X',
  })
  expect((await check()).problems.map(({ suggestion }) => suggestion)).toEqual([
    'new%20place/b.md#x',
    'mailto:owl@a.example',
    'https://www.a.example',
    undefined,
  ])
})

test('a suggested path has no dead fragment, and is still not written by a fix', async () => {
  const fragments = ['install', 'instal', 'gone', '?tab=2']
  enter({ 'a.md': linksTo(fragments.map((fragment) => `guid.md#${fragment}`)), 'guide.md': '# Install' })
  for (const paths of [[], ['a.md']]) {
    const { problems, fixed } = await check(paths, { fix: true })
    expect([fixed, problems.map(({ suggestion }) => suggestion)]).toEqual([
      [],
      ['guide.md#install', 'guide.md#install', 'guide.md', 'guide.md#?tab=2'],
    ])
  }
})

test('a page that has moved is suggested for its address, before one with a like name', async () => {
  enter({
    'docs/.vitepress/config.js': 'export default {}',
    'docs/guide/a.md': linksTo(['/guide/component', './component', '/guide/component.html']),
    'docs/guide/custom-component.md': '',
    'docs/api/component.md': '',
  })
  expect((await check()).problems.map(({ suggestion }) => suggestion)).toEqual([
    '/api/component',
    '../api/component',
    '/api/component.html',
  ])
})

test('of two ids that are equally near, a numbered one is suggested for a numbered one', async () => {
  enter({ 'a.md': '# Close\n# Close\n[x](#close-2)' })
  expect((await check()).problems.map(({ suggestion }) => suggestion)).toEqual(['#close-1'])
})
