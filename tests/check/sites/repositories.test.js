// Repositories that no generator builds: what their files are written for, and what is dead all the same.

import { symlinkSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { anchorsTo, enter, linksTo, REPOSITORY } from '../../support/sites.js'

async function verdicts(paths, options) {
  const { problems, uncheckedLinks } = await check(paths, options)
  return { dead: problems.map(({ link }) => link), unknown: uncheckedLinks.map(({ link }) => link) }
}

function verdictsOf(files, options) {
  enter({ ...REPOSITORY, ...files })
  return verdicts([], options)
}

const PROSE = '<p>The snowy owl is a large white owl of the Arctic tundra, and hunts by day.'
const page = (...parts) => `<!doctype html>${PROSE}${parts.join('\n')}`
const notebook = (source) => JSON.stringify({ cells: [{ cell_type: 'markdown', source }] })

describe('GitHub', () => {
  test('has ids of its own, overlooks a / after a file, and may keep the joiners of an emoji', async () => {
    const sound = ['#gh-dark-mode-only', '#readme-ov-file', 'a.md/#owls', '#%E2%80%8D-team', '#-team']
    const files = { 'README.md': `# 👩‍💻 Team\n${linksTo([...sound, 'a.md/#gone'])}`, 'a.md': '# Owls' }
    expect(await verdictsOf(files)).toEqual({ dead: ['a.md/#gone'], unknown: [] })
  })

  test('has a branch one step above the root, unless the step is one too many', async () => {
    const dead = ['../docs/a.md', '../LICENSE.md']
    const files = { 'README.md': linksTo(['../assets/a.png', ...dead]), 'docs/a.md': '' }
    expect(await verdictsOf(files)).toEqual({ dead, unknown: ['../assets/a.png'] })
  })

  test("has the repository's own files under the address that is given", async () => {
    const site = 'https://github.com/o/r/blob/main/'
    const dead = [`${site}a.md#gone`, `${site}gone.md`]
    const files = { 'a.md': `# A\n${linksTo([`${site}a.md#a`, 'https://github.com/o/r/issues', ...dead])}` }
    expect(await verdictsOf(files, { site })).toEqual({ dead, unknown: [] })
  })

  test('a message names the cause', async () => {
    enter({ ...REPOSITORY, 'a.md': `${linksTo(['A.md', '../a.md'])} <a href="<https://a.example/>">` })
    expect((await check()).problems).toMatchObject([
      { message: expect.stringMatching(/^The link has other capitals or accents than a.md/) },
      { message: '../a.md leads out of the root, which is the working folder' },
      { message: 'The marks around https://a.example/ make it a path', suggestion: 'https://a.example/' },
    ])
  })

  test('a formula holds no link, and text between two prices does', async () => {
    const text = '$f[x](y)$\n\n$$\ng[a](b)\n$$\n\n$5 for [x](gone) or $6'
    expect(await verdictsOf({ 'a.md': text })).toEqual({ dead: ['gone'], unknown: [] })
  })

  test('a fragment may place a picture, name a cell for Colab, or wait for Git LFS', async () => {
    const unknown = ['a.ipynb#scrollTo=x', 'a.pdf#page=2']
    const files = {
      'a.md': `![x](a.svg#center) ![x](a.svg#gone) ${linksTo(unknown)}`,
      'a.svg': '<svg/>',
      'a.ipynb': notebook(''),
      'a.pdf': 'version https://git-lfs.github.com/spec/v1\n',
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['a.svg#gone'], unknown })
  })
})

test('a list of the only names that git keeps shows no build', async () => {
  const files = { '.gitignore': '/*.*\n!a.md\n/out', 'a.md': linksTo(['gone.md', 'out/a.md']) }
  expect(await verdictsOf(files)).toEqual({ dead: ['gone.md'], unknown: ['out/a.md'] })
})

test('a style sheet may import a package that no manifest names', async () => {
  const files = { 'a.css': '@import "tailwindcss"; @import "gone.css";' }
  expect(await verdictsOf(files)).toEqual({ dead: ['gone.css'], unknown: ['tailwindcss'] })
})

describe('Markdown for another reader', () => {
  test("the badges of All Contributors are no links, and the page's other fragments are", async () => {
    const list = `<!-- ALL-CONTRIBUTORS-LIST:START -->\n\n${anchorsTo(['#ideas-ann'])} [x](#infra-bo "Infra")`
    const text = `${list}\n\n<!-- ALL-CONTRIBUTORS-LIST:END -->\n\n[x](#gone)`
    expect(await verdictsOf({ 'README.md': text })).toEqual({ dead: ['#gone'], unknown: [] })
  })

  test.each([
    ['rustdoc', { 'Cargo.toml': '' }, 'src/a.md', ['Router', 'sub/index.html#a', 'struct.A.html']],
    ['Doxygen', { 'doc/Doxyfile.in': '', 'doc/b.md': '' }, 'doc/a.md', ['doc/b.md', '#Reader', 'files.html']],
    ['a template', { LICENSE: '' }, 'scripts/README.template.md', ['LICENSE', 'project-url']],
    ['a script that fills it in', {}, 'a.md', ['@URL@/b.md', '{name}.md', '$url/b.md']],
  ])('links are spelled for %s', async (_, files, name, unknown) => {
    const dead = ['gone.md', '#Long-gone']
    expect(await verdictsOf({ ...files, [name]: linksTo([...unknown, ...dead]) })).toEqual({ dead, unknown })
  })

  test.each([
    ['a directive', {}, '@javadoc[x](a.b.C) @ref:[x](gone.md) [x](a.b.D)', ['gone.md', 'a.b.D'], ['a.b.C']],
    ['Gitea', { '.gitea/a': '' }, `## Web / app\n${linksTo(['#web-app', '#web'])}`, ['#web'], ['#web-app']],
    [
      'a book that a script gathers',
      { 'book.toml': '' },
      `## A { #own }\n${linksTo(['#own', '#b'])}`,
      ['#b'],
      ['#own'],
    ],
    ["an app's router", {}, linksTo(['#/start#setup', '#start']), ['#start'], ['#/start#setup']],
    [
      "a template's comment",
      {},
      '{% comment %} [x](#todo) [x](#b) {% endcomment %} [x](#b)',
      ['#b', '#b'],
      ['#todo'],
    ],
    [
      'an escaped slash',
      { 'b/c.png': '' },
      linksTo(['b%2Fc.png', 'b%2Fd.png']),
      ['b%2Fd.png'],
      ['b%2Fc.png'],
    ],
    [
      'a translation',
      { 'b.md': '## Diet', 'b.nl.md': '## Voedsel' },
      linksTo(['b.md#voedsel', 'b.md#nest']),
      ['b.md#nest'],
      ['b.md#voedsel'],
    ],
    [
      'an include that defines numbered labels',
      {},
      '[Issue 13][] [Isue 12][]\n\n[Issue 12]: https://example.com/\n\n{% include issues.md %}',
      ['Isue 12'],
      ['Issue 13'],
    ],
  ])('a link may be meant for %s', async (_, files, text, dead, unknown) => {
    expect(await verdictsOf({ ...files, 'a.nl.md': text })).toEqual({ dead, unknown })
  })

  test('a link may start at a symbolic link to its file', async () => {
    enter({ ...REPOSITORY, LICENSE: '', 'lib/README.md': linksTo(['LICENSE', 'gone']) })
    symlinkSync('lib/README.md', 'README.md')
    expect(await verdicts(['lib'])).toEqual({ dead: ['gone'], unknown: ['LICENSE'] })
    enter({ 'mkdocs.yml': '', 'docs/start/b.md': '', 'docs/a.md': linksTo(['b.md', 'gone.md']) })
    symlinkSync('../a.md', 'docs/start/intro.md')
    expect(await verdicts(['docs/a.md'])).toEqual({ dead: ['gone.md'], unknown: ['b.md'] })
  })

  test('a program may write a page for a site elsewhere', async () => {
    const text = `<!-- Generated by a script -->\n\n${linksTo(['../rules#levels', 'gone.md'])}`
    expect(await verdictsOf({ 'a/b.md': text })).toEqual({ dead: ['gone.md'], unknown: ['../rules#levels'] })
  })

  test('Pandoc takes a heading for a label', async () => {
    const text = '## Chunk {#c}\n\n[x][Chunk] [x][Chunka]\n\n[chunks]: a.md'
    expect(await verdictsOf({ 'a.md': text })).toEqual({ dead: ['Chunka'], unknown: ['Chunk'] })
  })

  test("a file beside a site may be copied into it, and a README is the host's", async () => {
    const text = linksTo(['/owls/', '/gone/'])
    const files = {
      'mkdocs.yml': '',
      'docs/owls.md': '',
      '.plans/a.md': text,
      '.plans/README.md': linksTo(['/owls']),
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['/owls', '/gone/'], unknown: ['/owls/'] })
  })

  test('a generated README is for the host', async () => {
    const files = { 'README.md': '<!-- Generated -->\n\n[x](gone)' }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone'], unknown: [] })
  })

  test('DocC finds a picture by its name', async () => {
    const files = { 'A.docc/a.md': '![x](owl) [x](gone.md)', 'A.docc/Resources/owl@2x.png': '' }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone.md'], unknown: ['owl'] })
  })

  test('an id in braces is for Doxygen, unless the host is named', async () => {
    expect(await verdictsOf({ Doxyfile: '', 'a.md': '# Owls {#birds}\n[x](#birds)' })).toEqual({
      dead: [],
      unknown: ['#birds'],
    })
    expect(await verdicts([], { flavor: 'github' })).toEqual({ dead: ['#birds'], unknown: [] })
  })

  test('the links of a symbolic link are reported where the text lies', async () => {
    enter({ ...REPOSITORY, 'a.md': linksTo(['b.md', 'gone.md']), 'b.md': '', 'sub/c.md': '' })
    symlinkSync('../a.md', 'sub/a.md')
    expect(await verdicts()).toEqual({ dead: ['gone.md'], unknown: ['b.md', 'gone.md'] })
  })

  test("a book's notebook may link to built pages", async () => {
    const files = { 'book/_toc.yml': '', 'book/a.ipynb': notebook(linksTo(['api.html', 'gone.ipynb'])) }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone.ipynb'], unknown: ['api.html'] })
  })
})

describe('$ref', () => {
  const refs = (...links) => links.map(($ref) => ({ $ref }))
  const schema = (members) => JSON.stringify({ $schema: '', ...members })

  test('a pointer starts at the nearest $id', async () => {
    const inner = { $id: 'https://a.example/b', $defs: { b: {} }, allOf: refs('#/$defs/b', '#/$defs/gone') }
    expect(await verdictsOf({ 'a.json': schema({ $defs: { inner } }) })).toEqual({
      dead: ['#/$defs/gone'],
      unknown: [],
    })
  })

  test('an example holds no reference, but a property of that name does', async () => {
    const members = { examples: refs('a.avsc'), properties: { example: { $ref: '#/gone' } } }
    expect(await verdictsOf({ 'a.json': schema(members) })).toEqual({ dead: ['#/gone'], unknown: [] })
  })

  test('the pointers of a part start in the whole, and a name is no file', async () => {
    const files = {
      'a.yaml': 'a:\n  $ref: "#/components/schemas/A"\nb:\n  $ref: "#/a/gone"\nOwl:\n  $ref: Owl',
    }
    expect(await verdictsOf(files)).toEqual({
      dead: ['#/a/gone'],
      unknown: ['#/components/schemas/A', 'Owl'],
    })
  })
})

describe('HTML', () => {
  test.each([
    ['writes', 'lineId = "line" + n; box.id = "box"', anchorsTo(['#line7', '#box']), ['#line7', '#box']],
    ['makes of a heading', '', `<h2>Its diet</h2>${anchorsTo(['#Its_diet'])}`, ['#Its_diet']],
    ['handles', '', '<a href="#more" onclick="more()">', ['#more']],
    ['rewrites', 'all("a.term")', '<a href="#owl" class="term">', ['#owl']],
  ])('an id that a script %s is unknown', async (_, script, html, unknown) => {
    const files = { 'a.js': script, 'a.html': page('<script src=a.js></script>', html, anchorsTo(['#gone'])) }
    expect(await verdictsOf(files)).toEqual({ dead: ['#gone'], unknown })
  })

  test('no script gives a heading its id where most headings have one', async () => {
    const headings = '<script></script><h1>Owls</h1><h2 id=a>A</h2><h2 id=b>B</h2>'
    expect(await verdictsOf({ 'a.html': page(headings, anchorsTo(['#owls'])) })).toEqual({
      dead: ['#owls'],
      unknown: [],
    })
  })

  test('a shell that a script fills may have any id', async () => {
    const files = { 'api.html': '<div></div><script src="https://a.example/a.js"></script>' }
    expect(await verdictsOf({ ...files, 'a.md': linksTo(['api.html#owls']) })).toEqual({
      dead: [],
      unknown: ['api.html#owls'],
    })
  })

  test.each([
    ['compiles', { 'src/main.tsx': '' }, 'main.js'],
    ['names', { Makefile: 'cp node_modules/a/base.css .' }, 'base.css'],
    ['copies', { 'package.json': '{}', 'shared/style.css': '' }, 'style.css'],
  ])('a file that a build %s is unknown', async (_, files, link) => {
    const index = page(anchorsTo([link, 'gone.js', 'gone.html']))
    expect(await verdictsOf({ ...files, 'demo/index.html': index })).toEqual({
      dead: ['gone.js', 'gone.html'],
      unknown: [link],
    })
  })

  test('a redirect in a project may lead to a page that is built', async () => {
    const redirect = page('<meta http-equiv="refresh" content="0; url=start">')
    const files = {
      'package.json': '{}',
      'docs/index.html': redirect,
      'docs/a.html': page(anchorsTo(['gone.html'])),
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone.html'], unknown: ['start'] })
  })

  test('a bundler that copies folders may supply any picture', async () => {
    const files = {
      'webpack.config.js': "require('copy-webpack-plugin')",
      'src/a.html': page(anchorsTo(['a.png', 'gone.html'])),
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone.html'], unknown: ['a.png'] })
  })

  test("a program's server adds its routes and the scripts of its framework", async () => {
    const files = {
      'A.csproj': '',
      'wwwroot/index.html': page(anchorsTo(['_framework/a.js', 'account', 'gone.png'])),
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone.png'], unknown: ['_framework/a.js', 'account'] })
  })

  test('a committed site is read as its host serves it, and as it lies if it is named', async () => {
    const links = ['/owls/a.css', '/owls/b.html', '/owls/b.html#gone', '/owls/gone.html', 'b', 'c.html']
    const files = {
      'docs/index.html': page(anchorsTo(links)),
      'docs/a.css': '',
      'docs/b.html': '',
      'docs/c.md': '',
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['/owls/b.html#gone', '/owls/gone.html'], unknown: [] })
    expect((await verdicts(['docs'])).dead).toEqual(links)
  })

  test('/ is the top of the nearest app', async () => {
    const files = {
      'index.html': '',
      'app/index.html': page(anchorsTo(['/a.js', '/gone.png'])),
      'app/a.js': '',
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['/gone.png'], unknown: [] })
  })

  test('copied libraries and the data of tests are left out', async () => {
    const dead = page(anchorsTo(['gone.html']))
    const files = {
      'lib/editor-5.1.0/a.html': dead,
      'docs/bower_components/a.html': dead,
      'JsonTests/a.html': dead,
      'App.Tests/a.html': dead,
      'App.Tests/a.md': '[x](gone.md)',
    }
    expect(await verdictsOf(files)).toEqual({ dead: ['gone.md'], unknown: [] })
  })
})

test('a style sheet may select a picture by its fragment', async () => {
  enter({ 'a.md': '![](a.svg#wide) ![](a.svg#gone)', 'a.svg': '<svg/>', 'a.scss': 'img[src*="#wide"] {}' })
  expect((await check()).problems.map(({ link }) => link)).toEqual(['a.svg#gone'])
})

test('nor is one that a template completes, or one below it', async () => {
  const definitions = '[owls]: https://a.example/{{< param "v" >}}/\n[owlet]: https://a.example/'
  enter({ 'a.md': `See [x][owls], [y][owlet] and [z][fowl].\n\n[owl]: https://a.example/\n\n${definitions}` })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([
    ['fowl'],
    ['owls', 'owlet'],
  ])
})

test('a definition that a template fills in is not missing', async () => {
  enter({
    'a.md': 'See [x][owls] and [y][owl].\n\n[barn owls]: https://a.example/\n\n[owls]: {{< ref "b" >}}',
  })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks.map(({ link }) => link)]).toEqual([[], ['owls']])
})

test('a symbolic link to what git ignores may lead somewhere after a build', async () => {
  enter({ ...REPOSITORY, '.gitignore': 'dist', 'a.md': linksTo(['built.js', 'lost.js']) })
  symlinkSync('dist/a.js', 'built.js')
  symlinkSync('src/a.js', 'lost.js')
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([
    ['lost.js'],
    ['built.js'],
  ])
})

test("DocFX's snippet may name more lines than there are, but no other file", async () => {
  enter({
    'a.md': '[!code-csharp[](a.cs#L1-L20)]\n\n[!code-csharp[](b.cs#L1-L20)]\n\n[x](a.cs#L1-L30)',
    'a.cs': 'A',
  })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([
    ['b.cs#L1-L20', 'a.cs#L1-L30'],
    ['a.cs#L1-L20'],
  ])
})

test('a .dox file shows Doxygen, to which an index and a call are text', async () => {
  enter({ 'owl.dox': '', 'a.md': 'shapeOf[data](i), [x](files.html) and [y](gone.md)' })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([
    ['gone.md'],
    ['i', 'files.html'],
  ])
})
