// Docusaurus, VitePress and Starlight, with the scripts, plugins and components that real sites have.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { enter, linksTo, REPOSITORY } from '../../support/sites.js'

const docusaurus = (settings, top = '') => ({
  'docusaurus.config.js': `${top}\nexport default { ${settings} }`,
})
const docs = (options, top) => docusaurus(`presets: [['classic', { docs: { ${options} } }]]`, top)
const vitepress = (settings = '', top = '') => ({
  '.vitepress/config.js': `${top}\nexport default { ${settings} }`,
})
const starlight = (settings = '', options = '', top = '') => ({
  'astro.config.mjs': `import starlight from '@astrojs/starlight'\n${top}
    export default { ${settings} integrations: [starlight({ ${options} })] }`,
})
const DOCS = 'src/content/docs'
const REWRITER = 'export default () => (tree) => visit(tree, (node) => { node.url = moved(node.url) })'

const letter = (number) => String.fromCharCode(97 + (Math.floor(number) % 26))
const MANY_WORDS = Array.from(
  { length: 2000 },
  (_, at) => `zq${[at, at / 26, at / 676].map(letter).join('')}`,
)

async function judge({ files, from, text = '', sound = [], dead = [], unknown = [] }) {
  enter({ ...REPOSITORY, ...files, [from]: `## A\n\n${text}\n\n${linksTo([...sound, ...dead, ...unknown])}` })
  const { problems, uncheckedLinks } = await check()
  return { dead: problems.map(({ link }) => link), unknown: uncheckedLinks.map(({ link }) => link) }
}

/** `also` has the verdicts on the links that are not in the lists, such as those of a configuration. */
const judges = (cases) =>
  test.for(cases)('$name', async (site) => {
    const { dead, unknown } = await judge(site)
    expect(dead.sort()).toEqual([...(site.dead ?? []), ...(site.also?.dead ?? [])].sort())
    expect(unknown.sort()).toEqual([...(site.unknown ?? []), ...(site.also?.unknown ?? [])].sort())
  })

describe('a build', () =>
  judges([
    {
      name: 'may write a page or a file that git ignores',
      files: {
        ...vitepress(),
        '.gitignore': 'api/reference\npublic/owl.js',
        'api/b.md': '',
        'public/b.js': '',
      },
      from: 'a.md',
      dead: ['/api/gone', './gone.js'],
      unknown: ['/api/reference/Owl', './api/reference/Owl.md', './owl.js'],
    },
    {
      name: 'may write what a script names, but not what its comments and addresses do',
      files: {
        ...docs(''),
        'package.json': '{ "scripts": { "build": "typedoc --out docs/api && mv demo build/play" } }',
        'scripts/news.js': "// docs/old\nget('https://example.com/docs/older', join('docs', 'News.md'))",
      },
      from: 'docs/a.md',
      dead: ['/docs/old', '/docs/older'],
      unknown: ['/docs/api/Owl', './api/Owl.md', '/docs/news', '/play/'],
    },
    {
      name: 'does not write a folder that is here under another name',
      files: { ...docs(''), Makefile: 'lint docs/birds', 'docs/02-birds/b.md': '' },
      from: 'docs/a.md',
      dead: ['/docs/birds/gone'],
    },
    {
      name: 'writes no word that the repository lacks',
      files: { ...vitepress(), '.gitignore': 'api', 'owl.ts': `class BarnOwl { hunt.x } ${MANY_WORDS}` },
      from: 'a.md',
      dead: ['/api/BarnOlw', '/api/BarnOwl#hnut'],
      unknown: ['/api/classes/BarnOwl#hunt', '/api/barnowl#huntx', '/api/BarnOwl#constructors'],
    },
    {
      name: 'may write any word in a repository with few',
      files: { ...vitepress(), '.gitignore': 'api' },
      from: 'a.md',
      unknown: ['/api/BarnOwl#hunt'],
    },
    {
      name: "leaves no page to a host's rule for lost pages, or for some readers of every page",
      files: {
        ...vitepress(),
        'public/_redirects': '/* /fr/:splat 302 Language=fr\n/* /index.html 200',
        'vercel.json':
          '{ "redirects": [{ "source": "/:all*", "has": [{ "type": "host" }], "destination": "https://example.com" }] }',
      },
      from: 'a.md',
      dead: ['/gone'],
    },
  ]))

describe('a plugin', () =>
  judges([
    {
      name: 'whose code and name make no page leaves none unknown',
      files: {
        ...docusaurus(
          "plugins: ['docusaurus-plugin-umami', path.resolve(__dirname, 'alias')]",
          "import path from 'path'",
        ),
        'alias.js': 'export default () => ({ configureWebpack: () => ({}) })',
      },
      from: 'docs/a.md',
      dead: ['/gone'],
    },
    {
      name: 'whose code adds a route may make a page',
      files: {
        ...docusaurus("plugins: ['./team']"),
        'team/index.js': "import './b'",
        'team/b.js': 'addRoute()',
      },
      from: 'docs/a.md',
      dead: ['/docs/gone'],
      unknown: ['/people'],
    },
    {
      name: 'that wraps a content plugin reads its pages',
      files: {
        ...docusaurus("plugins: [['./news.js', { path: 'news', routeBasePath: 'news' }]]"),
        'news.js': "const blog = require('@docusaurus/plugin-content-blog')",
        'news/b.md': '## B',
      },
      from: 'docs/a.md',
      sound: ['/news/b#b'],
      dead: ['/news/b#gone'],
    },
    {
      name: 'adds the headings that its code spells and the files that a page names, and leaves other ids alone',
      files: {
        ...vitepress('vite: { plugins: [demo()] }', "import demo from './demo.js'"),
        '.vitepress/demo.js': 'export default () => ({ transform: (page) => page + "\\n## Live demo\\n" })',
        'b.md': '## Barn owl\n\n::take{file=c.md}',
        'c.md': '## Talon',
      },
      from: 'a.md',
      sound: ['b#talon'],
      dead: ['b#gone', 'b#barnOwl'],
      unknown: ['b#live-demo'],
    },
    {
      name: 'for headings may spell an id otherwise',
      files: { ...vitepress('markdown: { anchor: { slugify } }'), 'b.md': '## Barn owl' },
      from: 'a.md',
      dead: ['b#gone'],
      unknown: ['b#barnOwl', 'b#barn-owl'],
    },
    {
      name: 'that rewrites links may mend those that leave the pages',
      files: {
        ...docs('remarkPlugins: [mend]', "import mend from './mend.js'"),
        'mend.js': REWRITER,
        'NOTES.md': '',
      },
      from: 'docs/a.md',
      dead: ['./gone.md', '/docs/gone'],
      unknown: ['../lib/owl.js', '../NOTES.md', '@api/Owl'],
    },
    {
      name: 'that rewrites links lets Starlight link to sources, and without the base',
      files: {
        ...starlight(
          "base: '/owl', markdown: { remarkPlugins: [mend] },",
          '',
          "import mend from './mend.js'",
        ),
        'mend.js': REWRITER,
        [`${DOCS}/b.mdx`]: '## B \\{#own\\}',
      },
      from: `${DOCS}/a.md`,
      sound: ['./b.mdx#own', './b.md', '/b/'],
      dead: ['./gone.md', './b.mdx#gone'],
      unknown: ['/B/'],
    },
  ]))

describe('a component', () =>
  judges([
    {
      name: 'makes its ids of words of the repository, unless it fetches',
      files: {
        ...vitepress(),
        'Rows.vue': '<tr :id="row.key" />',
        'Feed.vue': '<tr :id="row.key" /><script>fetch(url)</script>',
        'rows.toml': '[wing_span]',
        'b.md': '# B\n\n<Rows />',
        'c.md': '# C\n\n<Feed />',
      },
      from: 'a.md',
      dead: ['b#wing_spam'],
      unknown: ['b#wing_span', 'c#wing_spam'],
    },
    {
      name: "makes no id that is nearly a heading's, unless the repository has that phrase",
      files: {
        ...vitepress(),
        'Rows.vue': '<tr :id="row.key" />',
        'rows.toml': '[WingSpanTable]\nnotes = "on the tail, and a pans"',
        'b.md': '# B\n\n## Wing span\n\n<Rows />',
      },
      from: 'a.md',
      dead: ['b#wing-span-notes', 'b#wing-notes', 'b#wing-pans'],
      unknown: ['b#wing-span-table', 'b#tail-notes', 'b#wing-span-tail-notes'],
    },
    {
      name: 'stands beside a heading that is underlined, and a comment in code that is none',
      files: {
        ...vitepress(),
        'Rows.vue': '<tr :id="row.key" />',
        'rows.toml': 'notes = ""',
        'b.md': 'Wing span\n---\n\n```sh\n# Tail length\n```\n\n<Rows />',
      },
      from: 'a.md',
      dead: ['b#wing-notes'],
      unknown: ['b#tail-notes'],
    },
    {
      name: 'may be a Markdown file of the theme',
      files: {
        ...vitepress(),
        '.vitepress/theme/Note.md': '## Talon\n\n[x](/lost)',
        'b.md': '# B\n\n<Note />',
      },
      from: 'a.md',
      sound: ['b#talon'],
      dead: ['b#gone'],
      also: { dead: ['/lost'] },
    },
    {
      name: 'may add to the link that it is given',
      files: {
        ...docs(''),
        'src/ApiLink.jsx': 'export default ({ to }) => <Link to={"/api/" + to} />',
        'src/Card.jsx': 'export default ({ to }) => <Link to={to} />',
      },
      from: 'docs/a.mdx',
      text: '<ApiLink to="class/Owl">x</ApiLink> <Card to="./gone">x</Card>',
      also: { dead: ['./gone'], unknown: ['class/Owl'] },
    },
  ]))

describe('Docusaurus', () =>
  judges([
    {
      name: 'reads plugins that are mapped from a list',
      files: {
        ...docusaurus(
          "plugins: [].concat(Object.entries(birds).map(([id, { path = id }]) => ['content-docs', { id, path, routeBasePath: id }]))",
          "const birds = { owl: {}, jay: { path: 'crows' } }",
        ),
        'crows/b.md': '## B',
      },
      from: 'owl/a.md',
      sound: ['/jay/b#b', '/owl/a'],
      dead: ['/crows/b'],
    },
    {
      name: 'reads a preset that a function returns under a condition',
      files: {
        ...docusaurus(
          'presets: [preset()]',
          `function preset() {
          if (process.env.HOME_PAGE) return ['classic', { docs: false }]
          return ['classic', { docs: { path: 'docs/core', routeBasePath: '/' } }]
        }`,
        ),
        'docs/core/b.md': '---\nslug: /\n---\n## B',
      },
      from: 'docs/core/api/a.md',
      sound: ['../#b', '/api/a'],
      dead: ['/api/gone'],
    },
    {
      name: 'knows no address of docs whose folder cannot be evaluated',
      files: docs('path: chosen()'),
      from: 'docs/core/api/a.md',
      dead: ['./gone.md'],
      unknown: ['../', './gone'],
    },
    {
      name: 'gives up on a list that multiplies itself',
      files: docusaurus(
        'plugins: squared(squared(squared(squared(squared([1, 2, 3, 4])))))',
        'const squared = (list) => list.flatMap(() => list)',
      ),
      from: 'docs/a.md',
      dead: ['/docs/gone'],
      unknown: ['/people'],
    },
    {
      name: 'moves only the start of an address by a version that is not known',
      files: { ...docs('versions: named()'), 'docs/b.md': '' },
      from: 'docs/a.md',
      dead: ['/docs/gone'],
      unknown: ['/docs/beta/b', '/docs/2.x/'],
    },
    {
      name: 'leaves docs that have no folder to the build, and ids to a theme that spells them',
      files: { ...docs(''), 'src/theme/Footer.jsx': '<p id="feedback" />' },
      from: 'blog/a.md',
      dead: ['/gone', '#gone'],
      unknown: ['/docs/owl', '#feedback'],
    },
    {
      name: 'takes a link with any base that it may have',
      files: docusaurus("baseUrl: process.env.BASE ?? '/owl/'"),
      from: 'docs/a.md',
      sound: ['/owl/docs/a', '/docs/a'],
      dead: ['/owl/docs/gone'],
    },
    {
      name: 'names the page of a category after its label',
      files: { ...docs(''), 'docs/b/_category_.json': '{ "label": "Barn owls" }' },
      from: 'docs/a.md',
      dead: ['/docs/category/gone'],
      unknown: ['/docs/category/barn-owls'],
    },
    {
      name: 'redirects by a function only to pages that it has, or from names that the function spells',
      files: docusaurus(
        "plugins: [['client-redirects', { createRedirects: (to) => ['/v1' + to, '/docs/former'] }]]",
      ),
      from: 'docs/a.md',
      dead: ['/v1/docs/gone'],
      unknown: ['/v1/docs/a', '/docs/former'],
    },
    {
      name: "gives a partial the ids of its pages, and reads an id's escapes",
      files: {
        ...docs(''),
        'docs/b.mdx': "import A from './_a.md'\n\n## B {#b.\\_}\n\n## C \\{#own\\}\n\n<A />",
      },
      from: 'docs/_a.md',
      sound: ['#b._', '#own'],
      dead: ['#gone'],
    },
    {
      name: 'starts the links of a partial at the pages that import it',
      files: {
        ...docs(''),
        'docs/b.mdx': "import A from '@site/docs/_partials/a.md'\n\n<A />",
        'docs/c.md': '',
      },
      from: 'docs/_partials/a.md',
      sound: ['./c', '../c.md', '#a'],
      dead: ['./gone', '../gone.md', '#gone'],
    },
    {
      name: "takes a version's name before an id in its sidebars",
      files: {
        ...docs(''),
        'versions.json': '["1"]',
        'versioned_docs/version-1/b.md': '',
        'versioned_sidebars/version-1-sidebars.json': '{ "docs": ["version-1/b", "version-1/gone"] }',
      },
      from: 'docs/a.md',
      also: { dead: ['version-1/gone'] },
    },
    {
      name: 'is built in the folder above if git ignores a copy of its configuration there',
      files: {
        '.gitignore': '/docusaurus.config.js',
        'owl/docusaurus.config.js': 'export default {}',
        'images/a.png': '',
        'static/b.png': '',
      },
      from: 'owl/docs/a.md',
      sound: ['../images/a.png', '/b.png'],
      dead: ['../images/gone.png'],
    },
  ]))

describe('VitePress', () =>
  judges([
    {
      name: '2 makes a slug of a fragment',
      files: {
        ...vitepress(),
        'package.json': '{ "devDependencies": { "vitepress": "catalog:" } }',
        'pnpm-workspace.yaml': 'catalog:\n  vitepress: ^2.0.0-alpha.19',
        'b.md': '## 1. Barn owl',
      },
      from: 'a.md',
      sound: ['b#1.-Barn-Owl', '#A'],
      dead: ['b#1-barnowl'],
    },
    {
      name: 'starts the links of an included file at the page that includes it',
      files: { ...vitepress(), 'guide/b.md': '## B\n\n<!--@include: ../parts/a.md-->', 'guide/c.md': '' },
      from: 'parts/a.md',
      sound: ['./c', '#b'],
      dead: ['./gone', '#gone'],
    },
    {
      name: 'finds a page below the folder that a function may drop, but not in another language',
      files: {
        ...vitepress('rewrites: (id) => id.slice(3), locales: { root: {}, fr: {} }'),
        'en/guide/b.md': '## Owl',
        'fr/guide/b.md': '## Hibou',
      },
      from: 'fr/a.md',
      sound: ['/guide/b#owl', '/fr/guide/b#hibou'],
      dead: ['/guide/b#hibou', '/guide/gone'],
    },
    {
      name: 'follows a copy of its function for slugs that keeps capitals',
      files: {
        ...vitepress(
          'markdown: { anchor: { slugify } }',
          [
            'const rSpecial = /[\\s~`!@#$%^&*()\\-_+=[\\]{}|\\\\;:<>,.?/]+/g',
            'const slugify = (text) =>',
            "  text.normalize('NFKD')",
            '  // A comment',
            "  .replace(rCombining, '').replace(rControl, '').replace(rSpecial, '-').replace(/^(\\d)/, '_$1')",
          ].join('\n'),
        ),
        'b.md': '## Barn owl?',
      },
      from: 'a.md',
      sound: ['b#Barn-owl-'],
      dead: ['b#barn-owl'],
    },
    {
      name: 'so is one that is declared as a function',
      files: {
        ...vitepress(
          'markdown: { anchor: { slugify } }',
          [
            'const rSpecial = /[\\s~`!@#$%^&*()\\-_+=[\\]{}|\\\\;:<>,.?/]+/g',
            'export function slugify(text) {',
            "  return (text.normalize('NFKD')",
            "    .replace(rCombining, '').replace(rControl, '').replace(rSpecial, '-').replace(/^(\\d)/, '_$1')",
            '  )',
            '}',
          ].join('\n'),
        ),
        'b.md': '## Barn owl?',
      },
      from: 'a.md',
      sound: ['b#Barn-owl-'],
      dead: ['b#barn-owl'],
    },
    {
      name: 'leaves to others what it is told is no page',
      files: vitepress(
        "ignoreDeadLinks: ['/demo', /^\\/play.*/], themeConfig: { nav: [{ link: '/app/', target: '_self' }] }",
      ),
      from: 'a.md',
      text: '[x](/repl/new){target="_self"}',
      dead: ['/gone'],
      unknown: ['/demo', '/play/owl'],
      also: { unknown: ['/app/', '/repl/new'] },
    },
    {
      name: 'is read through any wrapper, and finds folders from where its configuration lies',
      files: {
        '.vitepress/config.js': `import { fileURLToPath } from 'node:url'
          export default withOwls({ srcDir: fileURLToPath(new URL('../pages', import.meta.url)) })`,
        'pages/vite.config.js': "export default { publicDir: 'files' }",
        'pages/files/b.png': '',
      },
      from: 'pages/a.md',
      sound: ['/a', '/b.png'],
      dead: ['/pages/a'],
    },
  ]))

describe('Starlight', () =>
  judges([
    {
      name: 'starts a relative link beside the page if addresses have no slash',
      files: { ...starlight("trailingSlash: 'never',"), [`${DOCS}/guide/b.md`]: '' },
      from: `${DOCS}/guide/a.md`,
      sound: ['./b'],
      dead: ['../b'],
    },
    {
      name: "yields to a route of the site's own",
      files: {
        ...starlight(),
        'src/pages/cli/[...slug].astro': '',
        'src/pages/[...slug].md.ts': '',
        'flags.yml': 'force: true',
        [`${DOCS}/cli/run.md`]: '',
      },
      from: `${DOCS}/a.md`,
      dead: ['/cli/run/#froce'],
      unknown: ['/cli/run/#force', '/a.md'],
    },
    {
      name: 'keeps the names of sources if the site makes its own ids',
      files: {
        ...starlight(),
        'src/content.config.ts': 'docsLoader({ generateId })',
        [`${DOCS}/guide/v1.2.md`]: '',
        [`${DOCS}/guide/01-b.md`]: '',
      },
      from: `${DOCS}/a.md`,
      sound: ['/guide/v1.2/'],
      dead: ['/guide/gone/'],
      unknown: ['/guide/b/'],
    },
    {
      name: 'may get more pages from another loader',
      files: {
        ...starlight(),
        'src/content.config.ts': 'const docs = defineCollection({ loader: remote() })',
      },
      from: `${DOCS}/a.md`,
      dead: ['/gone/'],
      unknown: ['/birds/owl/'],
    },
    {
      name: 'judges the links of other collections, and leaves out what its validator does',
      files: {
        ...starlight(
          '',
          "plugins: [validator({ exclude: ['/shop/**'] })]",
          "import validator from 'starlight-links-validator'",
        ),
        [`${DOCS}/b.md`]: '',
      },
      from: 'src/data/a.md',
      sound: ['/b/'],
      dead: ['/gone/'],
      unknown: ['/shop/owls/'],
    },
  ]))

test('a site of plain Astro that only names Starlight is not taken for one', async () => {
  enter({
    ...REPOSITORY,
    'astro.config.mjs': `import mdx from '@astrojs/mdx'
      export default { integrations: [mdx()], vite: { resolve: { alias: { '@astrojs/starlight': './shim' } } } }`,
    [`${DOCS}/a.md`]: '## A',
  })
  expect((await check()).flavors).not.toContain('starlight')
})

const MAIN = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url))
const hpurl = (...args) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' })

test('no edit writes an id that a plugin for headings may spell otherwise', () => {
  enter({
    ...docs("remarkPlugins: ['remark-slug-owls']"),
    'docs/a.md': '## Installation\n\n## B {#configuration}\n\n[x](#instalation) [x](#configuraton)',
  })
  hpurl('check', '--fix')
  expect(readFileSync('docs/a.md', 'utf8')).toContain('[x](#instalation) [x](#configuration)')
  expect(hpurl('move', 'docs/a.md#installation', 'docs/a.md#Set up').stderr).toContain(
    'Give it an explicit id',
  )
})

test('the plugins of a configuration share a notice, and its links have one verdict from any folder', async () => {
  enter({
    ...REPOSITORY,
    '.gitignore': 'api',
    'site/.vitepress/config.js':
      "export default { markdown: { config, preConfig }, themeConfig: { nav: [{ link: '/api/' }] } }",
    'site/a.md': '',
    'site/public/b.html': '',
    'docusaurus.config.js': "export default { plugins: ['owls'], markdown: { preprocessor } }",
    'docs/a.md': '',
  })
  expect(await check(['site'])).toMatchObject({ problems: [], uncheckedLinks: [{ link: '/api/' }] })
  expect((await check(['docs'])).notices.map(({ message }) => message)).toEqual([
    expect.stringContaining('is not known: owls, markdown.preprocessor. A link'),
  ])
})

test('under a plugin for Markdown, a page that takes in a file that is not here may have any id', async () => {
  const links = ['b.md#talon', 'c.md#talon']
  enter({
    ...REPOSITORY,
    'docusaurus.config.js':
      "export default { presets: [['classic', { docs: { remarkPlugins: [require('remark-parts')] } }]] }",
    'docs/a.md': linksTo(links),
    'docs/b.md': '## Diet\n\n{!./made.md!}',
    'docs/c.md': '## Diet\n\n<b>See</b> made.md for more.',
  })
  const { problems, uncheckedLinks } = await check()
  expect([...uncheckedLinks, ...problems].map(({ link }) => link)).toEqual(links)
  expect(problems).toHaveLength(1)
})
