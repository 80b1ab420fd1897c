// What no small build can show: what is not run, navigation, a host's redirects, and links that would stop a build.
// tests/integration/check holds the rest to the real generators.
import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { enter, faultsOf, linksTo, REPOSITORY } from '../support/sites.js'

const FRONT_MATTER = '---\ntitle: x\n---\n'
const STARLIGHT = (options) =>
  `import starlight from '@astrojs/starlight'\nexport default { integrations: [starlight(${options})] }`

test.for([
  {
    name: 'a render hook of Hugo may give a bare name a meaning',
    files: { 'hugo.toml': '', 'layouts/_markup/render-link.html': '<a href="gone">', 'content/b.md': '' },
    from: 'content/a.md',
    sound: ['b.md', '/b/'],
    dead: ['gone.md', '/gone/'],
    unknown: ['g'],
  },
  {
    name: 'a render hook that spells out its names gives no other a meaning',
    files: { 'hugo.toml': '', 'layouts/_markup/render-link.html': '{{ if eq .Destination "g" }}{{ end }}' },
    from: 'content/a.md',
    dead: ['gone'],
    unknown: ['g'],
  },
  {
    name: 'a shortcode adds the page that it shows, or ids of the shape that it writes',
    files: {
      'hugo.toml': '',
      'layouts/_shortcodes/term.html': '{{ with site.GetPage (.Get 0) }}{{ .Content }}{{ end }}',
      'layouts/_shortcodes/panel.html':
        '<p id="panel-{{ .Ordinal }}">{{ partial "inline/x" }}{{ define "_partials/inline/x" }}',
      'content/terms/owl.md': '## Talon',
      'content/b.md': '## B\n\n{{% term owl %}}\n\n{{< panel >}}',
      'content/prose.md': 'No heading. '.repeat(50),
      'content/stub.md': '',
      'data/words.yaml': 'any',
    },
    from: 'content/a.md',
    sound: ['/b/#talon'],
    dead: ['/b/#gone', '/prose/#gone'],
    unknown: ['/b/#panel-1', '/stub/#any'],
  },
  {
    name: 'a loop of Liquid makes ids only if it writes them or headings',
    files: {
      '_config.yml': '',
      'b.md':
        '# B\n\n{% for a in b %}{% for c in a %}{{ c }}{% endfor %}<p id="row-{{ a }}">{% endfor %}\n\n## C',
      'c.md': '# C\n\n{% for post in site.posts %}{{ post.content }}{% endfor %}',
      '_posts/2024-01-02-b.md': '## Any',
    },
    from: 'a.md',
    dead: ['b.md#gone'],
    unknown: ['b.md#row-1', 'c.md#any'],
  },
  {
    name: 'a component is read where it is declared, and one that reads the fragment may take any',
    files: {
      '.vitepress/config.js': 'export default {}',
      'parts.jsx':
        "import { Popover } from 'kit'\nexport function Hint() {\n  return <Popover />\n}\nexport const Row = ({ id }) => <tr id={id} />",
      'Repl.vue': '<script>load(location.hash)</script>',
      'b.md': '# B\n\n<Hint />\n\n## Diet <Hint />',
      'c.md': '# C\n\n<Row :id="rows[0]" />',
      'rows.json': '["any"]',
      'd.md': '# D\n\n<Repl />',
      'e.md': '<Hint />',
    },
    from: 'a.md',
    dead: ['b#gone', 'b#diet-gone'],
    unknown: ['c#any', 'd#any', 'e#any'],
  },
  {
    name: 'a build step may write the source of a page that git ignores',
    files: { 'astro.config.mjs': STARLIGHT('{}'), '.gitignore': 'cli.mdx' },
    from: 'src/content/docs/a.md',
    dead: ['/gone/'],
    unknown: ['/cli/'],
  },
  {
    name: 'a setting that moves pages moves no copied file',
    files: {
      'docusaurus.config.js': "export default { presets: [['classic', { docs: { lastVersion: pick() } }]] }",
      'static/img/a.png': '',
    },
    from: 'docs/a.md',
    dead: ['/img/gone.png'],
    unknown: ['/docs/next/a'],
  },
  {
    name: 'a directive of Sphinx makes ids from its text, and autodoc from code',
    files: {
      'conf.py': 'extensions = ["myst_parser", "sphinx.ext.autosummary", "sphinx.ext.intersphinx"] # birds',
      'b.md': '(birds/owl)=\n# B\n\n```{glossary}\ntalon\n  A claw\n```',
      'c.md': '# C\n\n```{eval-rst}\n.. automodule:: owl\n```',
      'owl.py': 'def any(): pass',
      'sub/d.md': '',
    },
    from: 'a.md',
    dead: ['b.md#gone', 'birds/gone', 'sub/gone'],
    unknown: ['b.md#term-talon', 'c.md#any'],
  },
  {
    name: 'an indented mark does not close a fence of MyST',
    files: {
      'conf.py': 'extensions = ["myst_parser"]',
      'b.md': '```md\n    ```{image} a.png\n    ```\n```\n\n## Diet',
    },
    from: 'a.md',
    sound: ['b.md#diet'],
  },
  {
    name: 'MkDocs appends a snippet to every page',
    files: {
      'mkdocs.yml':
        'markdown_extensions: [{ pymdownx.snippets: { auto_append: [links.md] } }]\nplugins: [autorefs]',
      'links.md': '[home]: https://example.com/',
      'docs/b.md': '[a][home] ![a](b.png#only-dark)',
      'docs/b.png': '',
    },
    from: 'docs/a.md',
  },
  {
    name: 'a content adapter of Hugo makes pages where no source is',
    files: { 'hugo.toml': '', 'content/docs/_content.gotmpl': '', 'content/docs/v1/b.md': '' },
    from: 'content/a.md',
    sound: ['/docs/v1/b/'],
    dead: ['/docs/v1/gone/', '/gone/'],
    unknown: ['/docs/latest/b/'],
  },
  {
    name: 'a mount of Hugo may bring pages that are not here',
    files: {
      'hugo.yaml':
        'module: { mounts: [{ source: content, target: content }, { source: tmp/spec, target: content/spec }] }',
    },
    from: 'content/a.md',
    dead: ['/gone/'],
    unknown: ['/spec/owl/'],
  },
  {
    name: "a folder of Hugo's main language that no setting names shows that settings are missing",
    files: {
      'hugo.yaml': 'languages: { en: {}, fr: {} }',
      'content/fr/b.md': '## B',
      'content/en/b.md': '## B',
    },
    from: 'content/en/a.md',
    sound: ['/b/', '/fr/b/'],
    dead: ['/b/#gone'],
    unknown: ['/gone/'],
  },
  {
    name: "an alias in another language does not take the main language's",
    files: {
      'hugo.yaml': 'languages: { en: {}, fr: {} }',
      'content/b.en.md': '---\naliases: [/old/]\n---\n## Diet',
      'content/b.fr.md': '---\naliases: [/old/]\n---\n## Régime',
    },
    from: 'content/a.md',
    sound: ['/old/#diet', '/fr/old/#régime'],
  },
  {
    name: 'a file among the includes is read inside other pages',
    files: { 'hugo.toml': '' },
    from: 'content/_includes/a.md',
    dead: ['/gone/'],
    unknown: ['#diet', '../diet/'],
  },
  {
    name: 'Netlify answers an address that lacks its .html',
    files: { 'hugo.toml': 'uglyURLs = true', 'netlify.toml': '', 'content/b.md': '## B' },
    from: 'content/a.md',
    sound: ['/b#b', '/b/'],
    dead: ['/b#gone', '/gone'],
  },
  {
    name: 'GitHub Pages does so only without a slash',
    files: {
      'book.toml': '[output.epub]',
      '.github/workflows/site.yml': 'uses: actions/deploy-pages@v4',
      'src/b.md': '',
    },
    from: 'src/a.md',
    sound: ['b'],
    dead: ['b/'],
    unknown: ['book.epub'],
  },
  {
    name: "a partial's links start at the pages that import it",
    files: {
      'docusaurus.config.js': 'export default {}',
      'docs/b.md': "import A from './parts/\\_a.md'\n\n<A />",
    },
    from: 'docs/parts/_a.md',
    sound: ['b#a'],
    dead: ['b#gone', 'gone'],
  },
  {
    name: 'a last version without a folder is copied from the current docs',
    files: {
      'docusaurus.config.js': 'export default {}',
      'versions.json': '["2", "1"]',
      'versioned_docs/version-1/b.md': '',
    },
    from: 'docs/a.md',
    sound: ['/docs/a', '/docs/1/b'],
    dead: ['/docs/b'],
  },
  {
    name: 'conf.py may make labels',
    files: {
      'conf.py': 'extensions = ["myst_parser"]\ndef setup(app):\n    label(f"rest-api-{name}")',
    },
    from: 'a.md',
    dead: ['gone-users'],
    unknown: ['rest-api-users'],
  },
  {
    name: 'a link may leave an mdBook for a site beside it',
    files: { 'book.toml': '', 'src/SUMMARY.md': '[a](a.md)', 'src/unlisted.md': '' },
    from: 'src/a.md',
    dead: ['unlisted.md'],
    unknown: ['../std/index.html'],
  },
  {
    name: 'a hook of MkDocs may write the files that it names',
    files: { 'mkdocs.yml': 'hooks: [hook.py]', 'hook.py': 'write("changes.md")', 'docs/img/a.png': '' },
    from: 'docs/a.md',
    dead: ['gone.md', 'img/gone.png', '#gone'],
    unknown: ['changes.md', 'api/owl.md'],
  },
  {
    name: 'a plugin of Docusaurus makes no page among the sources',
    files: { 'docusaurus.config.js': "export default { plugins: ['own'] }", 'docs/topics/b.md': '' },
    from: 'docs/a.md',
    sound: ['/topics/b.md'],
    dead: ['/topics/gone.md', '/docs/topics/gone'],
    unknown: ['/changelog/1.0', '/api/owl.md'],
  },
  {
    name: "a function in VitePress's rewrites may move any page",
    files: { '.vitepress/config.js': 'export default { rewrites: (id) => id.slice(3) }', 'b.md': '' },
    from: 'a.md',
    dead: ['b#gone', '/gone'],
    unknown: ['/moved/b'],
  },
  {
    name: "Jekyll's tags name sources",
    files: { '_config.yml': 'repo: https://example.com\ntop: /b', Gemfile: '', 'b.md': FRONT_MATTER },
    from: 'a.md',
    sound: ['{% link b.md %}', '{{ site.repo }}/issues', '{{ site.top }}.html'],
    dead: ['{% link gone.md %}', '{% post_url 2024-01-02-gone %}', '{{ site.top }}/gone'],
    unknown: ['{{ page.next }}'],
  },
  {
    name: 'a file that Sphinx includes from above has its labels',
    files: {
      'docs/conf.py': 'extensions = ["myst_parser", "sphinx.ext.autodoc"]',
      'docs/index.md': '(syntax/diet)=\n# Diet\n\n```{include} ../CHANGELOG.md\n```',
    },
    from: 'CHANGELOG.md',
    sound: ['#syntax/diet', 'syntax/diet'],
    dead: ['#syntax/gone'],
    unknown: ['#owl.Nest'],
  },
  {
    name: '_redirects is followed, to the fragment',
    files: {
      'astro.config.mjs': STARLIGHT('{}'),
      'public/_redirects': '/old/* /new/:splat 301\n/lost /gone\n/a /b\n/b /a',
      'src/content/docs/new/owl.md': '## Diet',
    },
    from: 'src/content/docs/index.md',
    sound: ['/old/owl/#diet'],
    dead: ['/old/owl/#gone', '/old/gone/', '/lost', '/a'],
  },
  {
    name: 'vercel.json is followed, unless a rule needs more than the address',
    files: {
      'mkdocs.yml': '',
      'vercel.json': JSON.stringify({
        redirects: [
          { source: '/old/:name', destination: '/new/:name' },
          { source: '/beta', destination: '/gone', has: [{ type: 'cookie', key: 'beta' }] },
        ],
      }),
      'docs/new/owl.md': '',
    },
    from: 'docs/a.md',
    sound: ['/old/owl'],
    dead: ['/old/gone'],
    unknown: ['/beta'],
  },
])('$name', async ({ files, from, sound = [], dead = [], unknown = [] }) => {
  enter({
    ...REPOSITORY,
    ...files,
    [from]: `${FRONT_MATTER}\n## A\n\n${linksTo([...sound, ...dead, ...unknown])}`,
  })
  const { problems, uncheckedLinks } = await check()
  expect(problems.map(({ link }) => link)).toEqual(dead)
  expect(uncheckedLinks.map(({ link }) => link)).toEqual(unknown)
})

test.for([
  [
    'mkdocs.yml',
    'docs',
    'nav:\n  - b.md\n  - More:\n      - Gone: gone.md\n  - https://example.com/',
    'gone.md',
  ],
  [
    'mkdocs.yml',
    'docs',
    'plugins:\n  - redirects:\n      redirect_maps: { a.md: b.md, c.md: gone.md }',
    'gone.md',
  ],
  [
    'astro.config.mjs',
    'src/content/docs',
    STARLIGHT("{ sidebar: ['index', { items: [{ slug: 'b' }, 'gone'] }] }"),
    'gone',
  ],
  [
    '.vitepress/config.ts',
    '.',
    "export default { themeConfig: { nav: [{ link: '/b' }, { link: '/gone' }] } }",
    '/gone',
  ],
  [
    'docusaurus.config.js',
    'docs',
    "export default { plugins: [['client-redirects', { redirects: [{ from: '/a', to: '/docs/b' }, { from: '/c', to: '/docs/gone' }] }]] }",
    '/docs/gone',
  ],
])('the links in %s are checked, each at its place', async ([name, folder, config, link]) => {
  enter({ [name]: config, [`${folder}/b.md`]: '', [`${folder}/index.md`]: '' })
  const before = config.slice(0, config.indexOf(link)).split('\n')
  expect((await check()).problems).toMatchObject([
    { file: name, link, line: before.length, column: before.at(-1).length + 1 },
  ])
})

test("a sidebar of Docusaurus names pages by their ids, and Sphinx's toctree by their paths", async () => {
  const files = {
    'one/docusaurus.config.js':
      "export default { presets: [['classic', { docs: { sidebarPath: './sidebars.js' } }]] }",
    'one/sidebars.js': "export default { docs: ['owl', 'b'] }",
    'one/docs/b.md': '---\nid: owl\n---',
    'two/conf.py': 'extensions = ["myst_parser"]',
    'two/index.md': '```{toctree}\n:hidden:\n\nb\nGone <gone>\n```',
    'two/b.md': '',
  }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE b', 'MISSING_FILE gone'])
})

test("Sphinx's pages are folders where Read the Docs is told so", async () => {
  const files = {
    '.readthedocs.yaml': 'sphinx: { builder: dirhtml }',
    'conf.py': 'extensions = ["myst_parser"]',
    'a.md': '<a href="../b/">x</a> <a href="b.html">x</a>',
    'b.md': '',
  }
  expect(await faultsOf(files)).toEqual(['MISSING_FILE b.html'])
})

test('a configuration is never run, and a notice names what it hides', async () => {
  enter({
    'docusaurus.config.js': `require('node:fs').writeFileSync('ran', '')
      module.exports = { presets: [['classic', { docs: { routeBasePath: process.env.ROUTE } }]] }`,
    'docs/a.md': linksTo(['/manual/a', 'gone.md']),
  })
  const { problems, unchecked, notices } = await check()
  expect([problems.map(({ link }) => link), unchecked]).toEqual([['gone.md'], 1])
  expect(notices).toMatchObject([
    { code: 'UNKNOWN_SETTING', message: expect.stringContaining('routeBasePath') },
  ])
  expect(existsSync('ran')).toBe(false)
})

test.for([
  ['.vitepress/config.js', '', '## 1. Intro\n[x](#1-intro)', '#_1-intro'],
  [
    'mkdocs.yml',
    'markdown_extensions: [toc: { separator: _ }]',
    '## Barn owl\n[x](#barn-owl) [x](#barn_owl)',
    '#barn_owl',
  ],
])('a suggestion follows the rule for ids of %s', async ([name, config, page, suggestion]) => {
  enter({ [name]: config, 'docs/a.md': page })
  expect((await check()).problems).toMatchObject([{ suggestion }])
})

test.for([
  ['mkdocs.yml', 'https://example.com/'],
  ['mkdocs.yml', 'https://example.com/project/'],
  ['next.config.js', 'https://example.com/'],
])("a README's links to the site lead to what %s builds, at %s", async ([config, site]) => {
  const [sound, dead] = [
    ['a/#diet', 'b/'],
    ['a/#gone', 'gone/'],
  ].map((paths) => paths.map((path) => site + path))
  enter({
    ...REPOSITORY,
    [config]: 'site_name: x',
    'docs/a.md': '## Diet',
    'docs/b.md': config === 'mkdocs.yml' ? '' : linksTo(['/a', '/b']),
    'README.md': linksTo([...sound, ...dead]),
  })
  const { problems, unchecked } = await check(['.'], { site })
  expect([problems.map(({ link }) => link), unchecked]).toEqual([dead, 0])
})
