import { mkdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { openDocument } from '../../dist/documents/index.js'
import { anchorsTo, enter, faultsIn, faultsOf, linksTo, REPOSITORY } from '../support/sites.js'

/** The links that are dead, and those that cannot be judged. */
async function verdictsOf(files, options) {
  enter(files)
  const { problems, uncheckedLinks } = await check([], options)
  return { dead: problems.map(({ link }) => link), unknown: uncheckedLinks.map(({ link }) => link) }
}

test.each([
  ['a.html', '<p id=a>Snowy owl'],
  ['a.md', '# A\n\nSnowy owl'],
])('check and openDocument agree on the fragments of %s', async (name, text) => {
  const fragments =
    'a b top all inbox/FMfcg /users/7 !/a ?q=1 a?q=1 b?q=1 tab=2 map=3/4/5 :~:text=owl :~:text=hawk a%20b'.split(
      ' ',
    )
  const { dead, unknown } = await verdictsOf({
    [name]: text,
    'index.html': anchorsTo(fragments.map((one) => `${name}#${one}`)),
  })
  const document = await openDocument(text, { type: name.slice(1) })
  for (const fragment of fragments) {
    const link = `${name}#${fragment}`
    const status = dead.includes(link) ? 'missing' : unknown.includes(link) ? 'unchecked' : 'found'
    expect([fragment, status]).toEqual([fragment, (await document.follow(`#${fragment}`)).status])
  }
})

test("a word processor's fragment is dead in Markdown, whoever publishes it", async () => {
  for (const flavor of ['github', 'mkdocs']) {
    enter({ 'a.md': linksTo(['#heading=h.abc123']) })
    expect(await faultsIn([], { flavor })).toEqual(['MISSING_TARGET #heading=h.abc123'])
  }
})

test("the host's own pages are reached only from the right depth", async () => {
  const unknown = [
    '../../../../pulse',
    '../../../../issues/7',
    '../../../main/a.md',
    '../../../../../other-repository',
  ]
  const dead = ['../../pulse', '../../../issues', '../../../../a.md', '../../../../../issues/7']
  expect(await verdictsOf({ ...REPOSITORY, 'a/b/c.md': linksTo([...unknown, ...dead]) })).toEqual({
    dead,
    unknown,
  })
})

test('a reference is dead if its label nearly matches a definition', async () => {
  enter({ 'a.md': 'See [the guide][gide], a[i][j] and [the guide][guide].\n\n[guide]: a.md' })
  expect(await check()).toMatchObject({
    links: 2,
    problems: [{ code: 'MISSING_DEFINITION', link: 'gide', suggestion: 'guide', line: 1, column: 17 }],
  })
})

test('a dead definition that nothing uses is a notice', async () => {
  enter({ 'a.md': '[old]: gone.md\n[sound]: a.md' })
  expect(await check()).toMatchObject({
    problems: [],
    notices: [{ code: 'UNUSED_DEFINITION', message: 'Nothing uses 1 dead definition: a.md:1 gone.md' }],
  })
})

test('a target that git ignores, or that lies in an empty submodule, may be there later', async () => {
  const links = ['api/cli.md', 'lib/README.md', 'api/gone.md']
  enter({
    ...REPOSITORY,
    '.gitignore': '/api/cli.md',
    '.gitmodules': '[submodule "a"]\r\n\tpath = lib\r\n',
    'a.md': linksTo(links),
  })
  mkdirSync('lib')
  expect(await check()).toMatchObject({
    problems: [{ link: 'api/gone.md' }],
    uncheckedLinks: [
      {
        file: 'a.md',
        line: 1,
        column: 5,
        link: 'api/cli.md',
        reason: expect.stringContaining('Git ignores'),
      },
      { reason: expect.stringContaining('submodule') },
    ],
  })
})

test("in an app's source, what a bundler or a template engine resolves is unknown", async () => {
  const files = {
    'package.json': '{}',
    'index.html': anchorsTo(['/settings', '%PUBLIC_URL%/a.ico', '/gone.svg']),
    'src/a.css': '@import "tailwindcss"; a { background: url(./gone.png) }',
    'views/a.html': `{% block a %}${anchorsTo(['#main', 'b.html'])}`,
  }
  expect(await verdictsOf(files)).toEqual({
    dead: ['/gone.svg', './gone.png'],
    unknown: ['/settings', '%PUBLIC_URL%/a.ico', 'tailwindcss', '#main', 'b.html'],
  })
})

test.each([
  ['a word fewer', '## Emeritus leads\n[x](#leads)', '#emeritus-leads'],
  ['a slip that is a word of the site', '## Contacts\n[x](#contracts)', '#contacts'],
  ['numbers parted otherwise', '## Step 1 2\n[x](#step-12)', '#step-1-2'],
])('%s is a suggestion, and no fix', async (_, text, suggestion) => {
  enter({ 'a.md': text, 'b.md': 'Our Contracts.' })
  expect(await check([], { fix: true })).toMatchObject({ problems: [{ suggestion }], fixed: [] })
  expect(readFileSync('a.md', 'utf8')).toBe(text)
})

test('a notice says when suggestions stop', async () => {
  const numbers = Array.from({ length: 1000 }, (_, n) => n)
  enter({ 'a.md': numbers.map((n) => `## Heading ${n}\n[x](#haeding-${n})\n`).join('') })
  const { problems, notices } = await check()
  const without = problems.filter(({ suggestion }) => !suggestion).length
  expect(notices).toEqual([
    { code: 'SUGGESTIONS_STOPPED', message: expect.stringContaining(`in ${without} problems`) },
  ])
})

test.each([
  [(name) => `/my/docs/${name}.html`, '--site https://example.com/my/docs/'],
  [(name) => name, '--clean-urls'],
])('when most links are dead, a notice names the likely cause', async (spell, advice) => {
  const names = Array.from({ length: 20 }, (_, n) => `p${n}`)
  enter({
    ...Object.fromEntries(names.map((name) => [`${name}.html`, ''])),
    'index.html': anchorsTo(names.map(spell)),
  })
  expect((await check()).notices).toEqual([
    { code: 'LIKELY_CAUSE', message: expect.stringContaining(advice) },
  ])
})

test('a link without a fragment into a circle of redirects is dead', async () => {
  const to = (page) => `<meta http-equiv=refresh content="0; url=${page}">`
  const files = {
    'a.html': anchorsTo(['in.html', 'reloads.html']),
    'in.html': to('x.html'),
    'x.html': to('y.html'),
    'y.html': to('x.html'),
  }
  expect(await faultsOf({ ...files, 'reloads.html': to('reloads.html') })).toEqual(
    ['in', 'x', 'y', 'x'].map((name) => `MISSING_FILE ${name}.html`),
  )
})

test('of a published site, downloads must stay, and ids that a generator numbers need not', async () => {
  const numbered = [
    'id3',
    'index-0',
    '__codelineno-0-1',
    'fn:2',
    'fnref-2',
    'cb1-2',
    'radix-:r1:',
    'tab-panel-12',
    'id-1.5.3',
  ]
  enter({
    'old/index.html': [...numbered, 'step-1'].map((id) => `<p id="${id}">`).join(''),
    'old/manual.pdf': '',
    'old/app.3f2a.js': '',
    'new/index.html': '',
  })
  expect(await faultsIn(['new'], { against: 'old' })).toEqual([
    'TARGET_REMOVED index.html#step-1',
    'TARGET_REMOVED manual.pdf',
  ])
})

test('a name that is near only by a word in common is not suggested', async () => {
  const links = ['#client-instances', '#each', '#http-proxying', 'copy-webpack-plugin.md']
  enter({
    'a.md': `## Request instances\n\n## Bench\n\n## HTTP proxies\n\n${linksTo(links)}`,
    'html-webpack-plugin.md': '',
  })
  const { problems } = await check()
  expect(problems.map(({ suggestion }) => suggestion)).toEqual([
    undefined,
    undefined,
    '#http-proxies',
    undefined,
  ])
})

test('a rule for a whole folder that leads to no page is no circle', async () => {
  enter({
    'index.html': '<a href="/gone">x</a><a href="/a">x</a>',
    _redirects: '/a /b\n/b /a\n/* /en/:splat',
  })
  expect((await check()).problems.map(({ message }) => message)).toEqual([
    '/gone redirects to /en/gone, which does not exist',
    '/a redirects in a circle',
  ])
})
