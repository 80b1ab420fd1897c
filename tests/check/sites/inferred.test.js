// What the files of a site whose generator is not known show of its addresses and ids.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { move } from '../../../dist/check/edits/move/move.js'
import { check } from '../../../dist/check/index.js'
import { enter, linksTo, REPOSITORY } from '../../support/sites.js'

const NEXT = { 'next.config.js': '' }
const ELEVENTY = { 'eleventy.config.js': '' }
const pagesIn = (folder, names, text = '## Diet') =>
  Object.fromEntries([...names].map((name) => [`${folder}/${name}.md`, text]))
const under = (prefix, names) => [...names].map((name) => prefix + name)
const BIRDS = ['owls', 'hawks', 'kites']
const MANY = [...BIRDS, 'gulls', 'terns', 'crows', 'larks', 'doves']
const NUMBERS = Array.from({ length: 80 }, (_, number) => number)
const DOCS = { ...NEXT, ...pagesIn('content/docs', BIRDS) }
const TO_DOCS = under('/docs/', BIRDS)

/** Each row has the files, the page that links, and its links: sound ones, dead ones and those that nobody can judge. */
const CASES = {
  'ExDoc finds a listed file by its name, and builds it under a slug': [
    {
      'mix.exs': 'extras: ["guides/birds/owls.md", "guides/V2.1.md"]',
      'guides/birds/owls.md': '## Diet',
      'guides/V2.1.md': '',
    },
    'guides/z.md',
    [['/guides/owls.md#diet', 'v2-1.html'], ['/guides/owls.md#gone', 'gone.md'], []],
  ],
  'a page and the index of a folder have the same name': [
    { ...DOCS, 'content/docs/wrens.md': '## Song', 'content/docs/wrens/index.md': '## Nest' },
    'content/docs/z.md',
    [[...TO_DOCS, '/docs/wrens.html#song'], ['/docs/wrens.html#gone'], []],
  ],
  'a page without a known address may reach a copied file by a relative path': [
    { ...NEXT, 'public/files/a.pdf': '' },
    'notes/z.mdx',
    [[], ['../files/b.pdf'], ['../files/a.pdf']],
  ],
  "Docsify's heading names its id": [
    { '_sidebar.md': '', 'a.md': '## Barn owls :id=owls' },
    'z.md',
    [['a.md#owls'], ['a.md#gone'], []],
  ],
  "Zola's @/ names one language's source": [
    { 'config.toml': 'base_url = "/"', 'content/a.md': '## Diet', 'content/a.es.md': '## Dieta' },
    'content/z.es.md',
    [['@/a.md#diet', '@/a.es.md#dieta'], ['@/a.md#gone'], []],
  ],
  "a heading that shows the page's title has that title's id": [
    { ...ELEVENTY, 'a.md': '---\ntitle: Barn owl\n---\n# {{ $frontmatter.title }}', 'b.md': '## {{ name }}' },
    'z.md',
    [[], ['a.md#name'], ['a.md#barn-owl', 'b.md#barn']],
  ],
  'a shortcode for a note writes no section': [
    {
      ...ELEVENTY,
      'a.md': '## Diet\n{{% note %}}\n\nA nest.\n\n{{% /note %}}',
      'b.md': '## Diet\n{{% steps %}}',
    },
    'z.md',
    [[], ['a.md#nest'], ['b.md#nest']],
  ],
  'Writerside takes a part from the file that it names': [
    {
      ...ELEVENTY,
      'a.md': '## Diet\n<include from="lib.topic" element-id="part"/>',
      'lib.topic': '<p id="nest">A talon.',
    },
    'z.md',
    [['a.md#nest'], ['a.md#talon'], []],
  ],
  "a heading's code may name its language, and a layout may have headings": [
    { ...ELEVENTY, 'a.md': '## `role{:.key}`', '_includes/page.njk': '<h2>Related birds</h2>' },
    'z.md',
    [[], ['a.md#gone'], ['a.md#role', 'a.md#related-birds']],
  ],
  'a few of very many addresses are the names of pages by chance': [
    { ...NEXT, ...pagesIn('content/blog', MANY) },
    'content/blog/z.md',
    [[], [], under('/pkg/', [...MANY, 'owls-api', ...NUMBERS.map((number) => `p${number}`)])],
  ],
  'Writerside finds a topic by its name in any folder': [
    { 'project.ihp': '', 'topics/birds/owls.md': '## Diet' },
    'topics/z.md',
    [['owls.md#diet'], ['gone.md'], []],
  ],
  'a page may be written in Razor or F#': [
    { ...DOCS, 'content/docs/thanks/index.cshtml': '', 'content/docs/owls-api.fsx': '' },
    'content/docs/z.md',
    [[...TO_DOCS, '/docs/thanks/'], ['/docs/owls-old'], ['/docs/owls-api']],
  ],
  "Eleventy may start a source's path at its folder of input": [
    { ...ELEVENTY, 'src/docs/owls.md': '' },
    'src/docs/z.md',
    [[], ['docs/gone.md'], ['docs/owls.md', './docs/owls.md']],
  ],
  'a heading that names its id may have no other': [
    { ...ELEVENTY, 'a.md': '## Barn owl {/*owl*/}' },
    'z.md',
    [['a.md#owl'], ['a.md#gone'], ['a.md#barn-owl']],
  ],
  'GitBook spells signs out': [
    { '.gitbook.yaml': '', 'a.md': '## log_$TABLE\n## a < b' },
    'z.md',
    [[], ['a.md#log_eurtable'], ['a.md#log_usdtable', 'a.md#a-less-than-b']],
  ],
  'a fence of tildes may hold raw HTML': [
    { ...ELEVENTY, 'a.md': '~~~\n<h2 id="events">Meet</h2>\n~~~' },
    'z.md',
    [[], ['a.md#gone'], ['a.md#events']],
  ],
  'an address may be kept alive by a list, whatever reads it': [
    {
      ...DOCS,
      'redirects-list.json': '[\n"^/docs/owls-old(/.*)?$ /docs/owls$1"\n]',
      'content/_redirects.yml': 'docs/owls-older: docs/owls',
      '.config/docs.yaml': 'redirects:\n  /docs/owls-oldest: /docs/owls',
    },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/hawks-old'], under('/docs/', ['owls-old', 'owls-older', 'owls-oldest'])],
  ],
  'Netlify may serve a picture in another case': [
    { ...DOCS, 'netlify.toml': '', 'public/a.png': '', 'public/b.png': '', 'public/c.png': '' },
    'content/docs/z.md',
    [[...TO_DOCS, '/a.png', '/b.png'], [], ['/C.png']],
  ],
  'the generator may define the label of a link in a heading': [
    { ...ELEVENTY, 'a.md': '## [Owl][birds.Owl] food' },
    'z.md',
    [[], ['a.md#gone'], ['a.md#owl-food']],
  ],
  'a line that is a path among marks takes in that file, whatever the marks': [
    {
      ...ELEVENTY,
      'a.md': '## Diet\n\n!!!include(parts/b.md)!!!',
      'parts/b.md': '## Nest',
      'c.md': '## Diet\n\n{!made.md!}',
    },
    'z.md',
    [['a.md#nest'], ['a.md#gone'], ['c.md#nest']],
  ],
  'a line that starts with @include takes in a file': [
    { ...ELEVENTY, 'a.md': '## Diet\n\n@include .parts/b.md', '.parts/b.md': '## Nest' },
    'z.md',
    [['a.md#nest'], ['a.md#gone'], ['a.md#Diet-nest']],
  ],
  'a manual whose links show another rule for ids is a site': [
    { ...REPOSITORY, 'doc/a.md': '## OWL_HOME\n## a / b\n## owl.json\n## Hawk & kite' },
    'doc/z.md',
    [under('a.md#', ['owl-home', 'a-b', 'owl-json']), ['a.md#gone'], ['a.md#hawk-amp-kite']],
  ],
  'so is one whose headings name their ids': [
    { ...REPOSITORY, 'docs/a.md': '## Diet {#food}\n## Nest[[home]]' },
    'docs/z.md',
    [['a.md#food', 'a.md#home'], ['a.md#gone'], []],
  ],
  'a slip among links that GitHub answers is dead': [
    { ...REPOSITORY, 'docs/a.md': '## owl.json\n## hawk.json' },
    'docs/z.md',
    [['a.md#hawkjson'], ['a.md#owl-json'], []],
  ],
  'several of one kind may be right where the manual is published': [
    { ...REPOSITORY, 'docs/a.md': [...'abcdefg'].map((name) => `## ${name}.json`).join('\n') },
    'docs/z.md',
    [
      under('a.md#', ['ajson', 'bjson', 'cjson', 'djson']),
      [],
      under('a.md#', ['e-json', 'f-json', 'g-json']),
    ],
  ],
  'among very many links, a few of one kind are slips': [
    { ...REPOSITORY, 'docs/a.md': NUMBERS.map((name) => `## ${name}.json`).join('\n') },
    'docs/z.md',
    [NUMBERS.map((name) => `a.md#${name}json`), under('a.md#', ['1-json', '2-json', '3-json']), []],
  ],
  'a rule of the host that leads a folder to itself changes nothing': [
    { ...REPOSITORY, ...DOCS, _redirects: '/docs/* /docs/:splat 200', '.gitignore': 'built.md' },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/gone'], ['/docs/built']],
  ],
  "an id may be made from a heading's source, or without its badge": [
    { ...ELEVENTY, 'a.md': '## GET /&lt;id&gt;\n## Barn owl :badge[v3]{color="red"}' },
    'z.md',
    [[], ['a.md#gone'], ['a.md#get-ltidgt', 'a.md#barn-owl']],
  ],
  'a page that also has a template of its own may have any id': [
    { ...DOCS, 'html/docs/owls/index.html': '' },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/hawks#mice'], ['/docs/owls#mice']],
  ],
  'another parser may see more headings, and other ways to name an id': [
    { ...ELEVENTY, 'a.md': '# A\n##Nest\n\n<div>\n## Eggs\n</div>\n\n## Diet :id=food\n## Song ((call))' },
    'z.md',
    [['a.md#food'], ['a.md#gone'], under('a.md#', ['nest', 'eggs', 'call'])],
  ],
  "a generator may respell a file's name": [
    { ...DOCS, ...pagesIn('content/docs', ['barn_owl', 'useNest']) },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/barn-owls'], ['/docs/barn-owl', '/docs/use-nest', '/docs/Owls', './barn-owl']],
  ],
  'a title, a term, a layout and an emoji may give ids': [
    {
      ...ELEVENTY,
      '_includes/base.njk': '<nav id="menu">',
      'a.md': '---\ntitle: Barn owl\n---\n## 1. Diet\n## hunt(prey)\n## Nests 🦉\n\n- `perch`: high',
    },
    'z.md',
    [[], ['a.md#high'], under('a.md#', ['barn-owl', 'diet', 'hunt', 'nests-owl', 'perch', 'menu'])],
  ],
  'a shortcode that wraps nothing writes ids, but only of words that the repository has': [
    {
      ...ELEVENTY,
      'lib/owl.js': 'function silentFlight() {}',
      'a.md': '# A\n\n{% reference "owl" %}',
      'b.md': '# B\n\n{% hint %}\nText\n{% endhint %}',
      'c.md': '# C\n\n[[autodoc]] owl',
    },
    'z.md',
    [[], ['a.md#loud-flight', 'b.md#silent-flight'], ['a.md#silent-flight', 'c.md#owl.silentFlight']],
  ],
  'the parts of one page share their ids': [
    {
      ...NEXT,
      'app/page.tsx':
        "import A from '@/parts/a.mdx'\nimport Z from '@/parts/z.mdx'\n<Part title='Barn owls' />",
      'parts/a.mdx': '## Diet',
    },
    'parts/z.mdx',
    [['#diet'], ['#gone'], ['#barn-owls']],
  ],
  'an address that a program names may be served by it': [
    { ...DOCS, 'src/routes.ts': "[{ path: 'raptors', component: Hawks }]" },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/gone'], ['/docs/raptors']],
  ],
  'a slip of a page that only the navigation lists is dead': [
    { ...NEXT, 'nav.json': JSON.stringify(MANY.map((name) => ({ to: `examples/${name}` }))) },
    'docs/z.mdx',
    [[], ['../examples/owls-old'], ['../examples/owls', '../examples/finches']],
  ],
  'a page may come from a folder, a title, a notebook, a template or another root': [
    {
      ...DOCS,
      'content/docs/water/ducks.md': '',
      'content/docs/x.md': '---\ntitle: Song birds\n---',
      'content/docs/plots.ipynb': '{}',
      'content/docs/api/index.md': '',
      'content/docs/api/each.njk': '---\npermalink: "docs/api/{{ name }}/"\n---',
      'html/docs/search/index.html': '',
    },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/gone'], under('/docs/', ['water', 'song-birds', 'plots', 'api/owl', 'search'])],
  ],
  'a variant of the site may fall back on the main pages': [
    { ...DOCS, ...pagesIn('content/docs/lite', 'abc') },
    'content/docs/z.md',
    [
      [...TO_DOCS, ...under('/docs/lite/', 'abc')],
      ['/docs/lite/gone'],
      ['/docs/lite/owls', '/docs/lite/hawks'],
    ],
  ],
  'slips do not count against a route': [
    DOCS,
    'content/docs/z.md',
    [TO_DOCS, under('/docs/', ['owls-old', 'hawks-old', 'kites-old', 'hakws', 'gone']), []],
  ],
  'a redirect that a configuration spells out is followed': [
    { ...DOCS, 'next.config.js': "[{ source: '/old/:name(owls|hawks)', destination: '/docs/:name' }]" },
    'content/docs/z.md',
    [[...TO_DOCS, '/old/owls#diet'], ['/old/hawks#gone'], ['/old/kites']],
  ],
  'neither a pattern over the pages nor an app for every address hides a dead link': [
    {
      ...DOCS,
      'next.config.js': "{ '/docs/o*': { cache: true } }",
      'public/_redirects': '/* /index.html 200',
    },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/orioles'], []],
  ],
  "an older version's addresses do not lead to today's pages": [
    { ...NEXT, ...pagesIn('docs', BIRDS) },
    'docs/z.mdx',
    [under('./', BIRDS), [], ['/v3/owls#mice', '/v3/hawks']],
  ],
  'names that another prefix shares by chance make no route': [
    DOCS,
    'content/docs/z.md',
    [TO_DOCS, [], ['/api/owls#hoot', '/api/hawks', '/api/Kites']],
  ],
  'relative addresses pass through sorted folders': [
    { ...REPOSITORY, ...pagesIn('docs/02-birds', ['01-owls', '(2)hawks', '03-kites']) },
    'docs/01-start/z.md',
    [under('../birds/', BIRDS), ['../birds/owls-old', '../birds/kites#gone'], ['../birds']],
  ],
  'the manuals of several packages are put together': [
    { ...REPOSITORY, ...pagesIn('packages/birds/docs', MANY) },
    'packages/trees/docs/z.md',
    [under('../birds/', MANY), ['../birds/owls-old', '../birds/owls#gone'], []],
  ],
  'relative links may all start at the top': [
    { ...DOCS, ...pagesIn('content/docs', MANY) },
    'content/docs/z.md',
    [[...TO_DOCS, ...under('docs/', MANY)], ['docs/gone'], []],
  ],
  'a folder has the page whose front matter gives it the top': [
    { ...REPOSITORY, 'docs/intro.md': '---\nslug: /\n---\n## Diet' },
    'docs/api/z.mdx',
    [['../#diet'], ['../#gone'], []],
  ],
  'front matter gives an address without a route, and a page may be named as its folder': [
    {
      ...ELEVENTY,
      'posts/a.md': '---\npermalink: /2024/owls/\n---\n## Diet',
      ...pagesIn('docs', [...BIRDS, 'x/x']),
    },
    'docs/z.md',
    [[...TO_DOCS, '/docs/x/', '/2024/owls/#diet'], ['/2024/owls/#gone'], []],
  ],
  "a language in a file's name is that of the link, or of its page": [
    {
      ...NEXT,
      ...pagesIn('pages/docs', ['owls.en-US', 'hawks.en-US']),
      ...pagesIn('pages/docs', ['owls.fr'], '## Régime'),
    },
    'pages/docs/z.fr.mdx',
    [['/docs/owls#régime', '/docs/hawks#diet'], ['/docs/owls#gone'], ['/docs/owls#diet']],
  ],
  'an address in lower case is in doubt where most links keep the capitals of names': [
    { ...NEXT, ...pagesIn('content/docs', ['Owls', 'Hawks', 'Kites']) },
    'content/docs/z.md',
    [['/docs/Owls', '/docs/Hawks'], [], ['/docs/kites']],
  ],
  'and sound where most leave them out': [
    { ...NEXT, ...pagesIn('content/docs', ['Owls', 'Hawks', 'Kites']) },
    'content/docs/z.md',
    [['/docs/owls', '/docs/hawks#diet'], ['/docs/kites#gone'], []],
  ],
  'a translation does not stand in for a page that the main language has lost': [
    { ...DOCS, ...pagesIn('content/docs/zh', [...BIRDS, 'gulls']) },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/gulls'], []],
  ],
  'nor beside the English folder': [
    { ...NEXT, ...pagesIn('content/en/docs', BIRDS), ...pagesIn('content/fr/docs', [...BIRDS, 'gulls']) },
    'content/en/docs/z.md',
    [TO_DOCS, ['/docs/gulls'], []],
  ],
  'nor the main language for a page that a translation has lost': [
    { ...NEXT, ...pagesIn('content/docs', MANY), ...pagesIn('content/docs/zh', MANY.slice(1)) },
    'content/docs/zh/z.md',
    [under('/zh/docs/', MANY.slice(1)), ['/zh/docs/owls'], []],
  ],
  'nor one version for another': [
    { ...NEXT, ...pagesIn('content/docs/stable', MANY), ...pagesIn('content/docs/draft', MANY.slice(1)) },
    'content/docs/draft/z.md',
    [under('/docs/draft/', MANY.slice(1)), ['/docs/draft/owls'], []],
  ],
  "a build's copies of the pages add no page": [
    { ...REPOSITORY, ...DOCS, '.gitignore': '/public/docs/', 'public/a.png': '' },
    'content/docs/z.md',
    [TO_DOCS, ['/docs/olws'], ['/docs/owls.txt']],
  ],
  'an alias leads to a folder above the page': [
    { 'astro.config.mjs': '', 'src/assets/owl.png': '' },
    'src/content/z.mdx',
    [['@/assets/owl.png', '~/assets/owl.png'], ['@/assets/gone.png'], ['@/elsewhere/owl.png']],
  ],
  'pictures may all be linked by their bare names': [
    {
      'docs/writerside.cfg': '',
      ...Object.fromEntries(BIRDS.map((name) => [`docs/images/${name}.png`, ''])),
    },
    'docs/topics/z.md',
    [BIRDS.map((name) => `${name}.png`), ['gone.png'], []],
  ],
  'ExDoc puts its pages in one folder, and links to code': [
    { 'mix.exs': 'extras: []', 'guides/birds/owls.md': '## barn_owl/1', 'guides/assets/owl.png': '' },
    'guides/trees/z.md',
    [['owls.html#barn-owl-1', 'owls.md', 'assets/owl.png'], ['gone.html'], ['`Owl.hoot/1`', 'Owl.Barn.html']],
  ],
  'Documenter has a few commands': [{ 'make.jl': '' }, 'src/z.md', [[], ['@rfe'], ['@ref']]],
  "Mintlify's addresses start at its configuration": [
    { 'docs/docs.json': '{ "navigation": {} }', 'docs/owls.mdx': '## Diet' },
    'docs/z.mdx',
    [['/owls#diet'], ['/gone'], []],
  ],
  "a manual's addresses are those of a site that is built elsewhere": [
    REPOSITORY,
    'docs/z.md',
    [[], ['gone.md'], ['/playground']],
  ],
  'so are those of a hidden folder of docs': [REPOSITORY, '.web-docs/z.md', [[], [], TO_DOCS]],
}

test.each(Object.entries(CASES))('%s', async (_, [files, page, [sound, dead, unknown]]) => {
  enter({ ...files, [page]: linksTo([...sound, ...dead, ...unknown]) })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((links) => links.map(({ link }) => link))).toEqual([dead, unknown])
})

test.each([
  [{}, 'gitlab'],
  [{ '.github/CODEOWNERS': '' }, 'github'],
  [{ '.github/CODEOWNERS': '', '.gitlab/CODEOWNERS': '' }, 'gitlab'],
])('a repository with a pipeline of GitLab and %j is read on %s', async (files, host) => {
  enter({ ...REPOSITORY, ...files, '.gitlab-ci.yml': '', 'a.md': '' })
  expect((await check()).flavors).toEqual([host])
})

test("a heading that is reworded keeps its links by the site's rule for ids", async () => {
  enter({ '_config.yml': 'new_post_name: :title.md', 'source/a.md': '## Old name\n\n[x](#Old-name)\n' })
  await move('source/a.md#Old name', '#Barn owl.json')
  expect(readFileSync('source/a.md', 'utf8')).toBe('## Barn owl.json\n\n[x](#Barn-owl-json)\n')
})

test("an alias in front matter may be a plugin's of a known generator", async () => {
  const page = `---\r\nalias:\r\n  - docs/geese/\r\n---\n${linksTo(['/docs/geese/', '/docs/gone/'])}`
  enter({ '_config.yml': '', 'swans.md': page })
  const { problems, uncheckedLinks } = await check()
  expect([...problems, ...uncheckedLinks]).toMatchObject([
    { link: '/docs/gone/', code: 'MISSING_FILE' },
    { link: '/docs/geese/', reason: 'A list of redirects or aliases has the address' },
  ])
})

test('the routes that are printed keep every link sound, also if pages and files share a prefix', async () => {
  const pictures = Object.fromEntries(MANY.map((name) => [`public/${name}.png`, '']))
  const links = [...TO_DOCS, ...under('/news/', BIRDS), ...MANY.map((name) => `/${name}.png`)]
  enter({ ...DOCS, ...pagesIn('content/news', BIRDS), ...pictures, 'content/docs/z.md': linksTo(links) })
  const { routes } = JSON.parse(/\{.*/.exec((await check()).notices[0].message)[0])
  expect(routes).toEqual({ '/': 'public/', '/docs/': 'content/docs/', '/news/': 'content/news/' })
  expect(await check([], { routes })).toMatchObject({ problems: [], unchecked: 0 })
})

test('routes for files alone come with a word on pages', async () => {
  const pictures = { 'public/a.png': '', 'public/b.png': '' }
  enter({ ...DOCS, ...pictures, 'content/docs/z.md': linksTo(['/a.png', '/b.png']) })
  expect((await check()).notices[0].message).toMatch(/add a route for its pages.*"public\/"/)
})

test('a label that is the text of a heading may link to it', async () => {
  enter({ 'a.md': '# Chunk\n\n[a][Chunk] [b][Chunkz]\n\n[Chunks]: https://example.com/' })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((links) => links.map(({ link }) => link))).toEqual([
    ['Chunkz'],
    ['Chunk'],
  ])
})

test("a component's bare name is no path", async () => {
  enter({ ...DOCS, 'content/docs/z.mdx': '<CodeLink to="owl" /> <CodeLink to="./gone.md" />' })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([
    ['./gone.md'],
    ['owl'],
  ])
})

test('a hundred ids that a site lacks show a rule of its own', async () => {
  const idsOf = (count) => linksTo(Array.from({ length: count }, (_, at) => `/docs/owls#part-${at}`))
  enter({ ...DOCS, 'content/docs/y.md': linksTo(TO_DOCS), 'content/docs/z.md': idsOf(99) })
  expect(await check()).toMatchObject({ problems: { length: 99 }, unchecked: 0 })
  enter({ ...DOCS, 'content/docs/y.md': linksTo(TO_DOCS), 'content/docs/z.md': idsOf(100) })
  expect(await check()).toMatchObject({ problems: [], unchecked: 100 })
})

test('under a route that is given, a feed may still be written by the build', async () => {
  enter({ ...ELEVENTY, 'src/a.md': linksTo(['/feed.xml', '/gone/', '/gone.png']) })
  const { problems, uncheckedLinks, notices } = await check([], { routes: { '/': 'src' } })
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([
    ['/gone/', '/gone.png'],
    ['/feed.xml'],
  ])
  expect(notices).toEqual([])
})
