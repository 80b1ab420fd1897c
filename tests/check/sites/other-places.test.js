// Files that are shown elsewhere than they lie, or by another tool than it seems.
import { expect, test } from 'vitest'
import { check } from '../../../dist/check/index.js'
import { anchorsTo, enter, linksTo, REPOSITORY } from '../../support/sites.js'

const NEXT = { 'next.config.js': '' }
const BOOK = { 'book.toml': '', 'src/SUMMARY.md': '- [A](a.md)\n- [B](b.md)', 'src/b.md': '## Barn owl' }
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]))
const vitepressOf = (version) => ({
  'package.json': JSON.stringify({ devDependencies: { vitepress: version } }),
  '.vitepress/config.js': 'export default {}',
  'a.md': `## サポート\n\n${linksTo(['#サポート', '#gone'])}`.normalize(),
})
const packageWith = (repository) => ({
  'owl.png': '',
  'packages/a/package.json': JSON.stringify({ repository }),
  'packages/a/README.md': linksTo(['owl.png', 'gone.png']),
})
const referring = ($schema) => ({
  'birds/owls/barn.yaml': '',
  'birds/owls/snowy.yaml': `$schema: ${$schema}\nkin:\n- $ref: owls/barn.yaml\n- $ref: owls/gone.yaml`,
})

const hookOn = (event) => ({
  'mkdocs.yml': 'nav: [index.md, birds/owls.md]\nhooks: [own.py]',
  'own.py': `def on_${event}(given, **rest):\n    return given`,
  'docs/index.md': '',
})

/** Each row has the files, and the links that are dead and unknown. */
const CASES = {
  'a section may be joined to the file that has the heading': [
    { 'tags.md': '# Tags\n## Diet', 'lib/owl.md': `### Owl\n${linksTo(['#diet', '#gone'])}` },
    ['#gone'],
    ['#diet'],
  ],
  'so may a file that is named as a part': [
    { 'tags.md': '# Tags\n## Diet', 'lib/owl.include.md': linksTo(['#diet', '#gone']) },
    ['#gone'],
    ['#diet'],
  ],
  'but no page with a title': [
    { 'tags.md': '# Tags\n## Diet', 'lib/owl.md': `# Owl\n${linksTo(['#diet'])}` },
    ['#diet'],
    [],
  ],
  'a site may show the changelog': [
    { 'docs/owls.md': '', 'CHANGELOG.md': linksTo(['./owls', '/birds/owls', './gone', 'owls.md']) },
    ['./gone', 'owls.md'],
    ['./owls', '/birds/owls'],
  ],
  "npm starts a README's links at the top": [packageWith('o/r'), ['gone.png'], ['owl.png']],
  "unless it is told the package's folder": [
    packageWith({ url: 'o/r', directory: 'packages/a' }),
    ['owl.png', 'gone.png'],
    [],
  ],
  'an agent starts at the top, and is shown examples': [
    { 'lib/a.c': '', '.github/copilot-instructions.md': linksTo(['lib/a.c', 'prUrl', 'lib/gone.c']) },
    ['lib/gone.c'],
    ['lib/a.c', 'prUrl'],
  ],
  "check-spelling's advice is shown in a request": [
    { '.github/actions/spelling/advice.md': linksTo(['../tree/HEAD/README.md', 'gone.md']) },
    ['gone.md'],
    ['../tree/HEAD/README.md'],
  ],
  'a label shows that MyST builds a page': [
    { 'lib/a.md': `(barn-owl)=\n## Owl\n${linksTo(['#barn-owl', '#gone'])}` },
    ['#gone'],
    ['#barn-owl'],
  ],
  'Sphinx may be brought a page with a label': [
    {
      'docs/conf.py': 'extensions = ["myst_parser"]',
      'docs/a.md': linksTo(['#barn-owl', '#gone']),
      'lib/b.md': '(barn-owl)=\n## Owl',
    },
    ['#gone'],
    ['#barn-owl'],
  ],
  'three dots stand for any address': [{ 'a.md': linksTo(['...', '.../gone.md']) }, ['.../gone.md'], ['...']],
  'a measure in a picture is no link': [
    { 'a.svg': `<svg xmlns="http://www.w3.org/2000/svg">${anchorsTo(['82.69', 'gone.png'])}</svg>` },
    ['gone.png'],
    [],
  ],
  'a format of its own may start its references above': [
    referring('bird.json#'),
    ['owls/gone.yaml'],
    ['owls/barn.yaml'],
  ],
  "a reference may name a type in a package's folder": [
    { 'owls/a.go': '', 'a.yaml': '- $ref: /owls.config\n- $ref: /owls.yaml\n- $ref: /gone.config' },
    ['/owls.yaml', '/gone.config'],
    ['/owls.config'],
  ],
  'the references of a JSON Schema start at its file': [
    referring('https://json-schema.org/draft/2020-12/schema'),
    ['owls/barn.yaml', 'owls/gone.yaml'],
    [],
  ],
  'a book may be built into the site around it': [
    {
      'hugo.toml': '',
      'content/films.md': '---\ntitle: Films\n---',
      'static/img/owl.png': '',
      ...inFolder('book', {
        ...BOOK,
        'src/img/b.png': '',
        'src/a.md': linksTo(['/img/owl.png', '/img/gone.png']),
      }),
    },
    ['/img/gone.png'],
    ['/img/owl.png'],
  ],
  'or beside another book': [
    {
      'NOTES.md': '',
      ...inFolder('dev', { ...BOOK, 'src/a.md': '' }),
      ...inFolder('user', { ...BOOK, 'src/a.md': linksTo(['../../dev/src/b.md', '../../NOTES.md']) }),
    },
    ['../../NOTES.md'],
    ['../../dev/src/b.md'],
  ],
  'a preprocessor may find a heading by its text': [
    { ...BOOK, 'book.toml': '[preprocessor.own]', 'src/a.md': linksTo(['<#Barn owl>', '<#Barn gone>']) },
    ['#Barn gone'],
    ['#Barn owl'],
  ],
  'but no book without one': [{ ...BOOK, 'src/a.md': linksTo(['<#Barn owl>']) }, ['#Barn owl'], []],
  'VitePress had other ids before version 1': [vitepressOf('^0.20.0'), ['#gone'], ['#サポート']],
  'and since then takes the marks off their letters': [vitepressOf('^1.0.0'), ['#サポート', '#gone'], []],
  "a component's path may start in any folder above its page": [
    {
      ...NEXT,
      'docs/_parts/b.mdx': '',
      'docs/birds/a.mdx': '<Include src="_parts/b.mdx" /> <Include src="_parts/gone.mdx" />',
    },
    ['_parts/gone.mdx'],
    ['_parts/b.mdx'],
  ],
  'a component may take in a part by its bare path': [
    {
      ...NEXT,
      'docs/a.mdx': '## Diet\n\n<Part src="shared/owl" />',
      'made/shared/owl.mdx': linksTo(['#diet', '#gone']),
    },
    ['#gone'],
    [],
  ],
  'a tag may make ids of its argument': [
    {
      '_config.yml': 'source_dir: source',
      'source/a.md': `{% tabs Barn owl %}\n{% endtabs %}\n\n${linksTo(['#barn-owl-1', '#gone-1'])}`,
    },
    ['#gone-1'],
    ['#barn-owl-1'],
  ],
  'a page with front matter may be read on GitHub, which puts a word before each id': [
    {
      'doc/a.md': `---\na: b\n---\n<a id="owl"></a>\n\n${linksTo(['#user-content-owl', '#user-content-gone'])}`,
    },
    ['#user-content-gone'],
    ['#user-content-owl'],
  ],
  "Quarto looks up a name in code, and a mark may start a plugin's link": [
    { '_quarto.yml': '', 'a.md': linksTo(['`owls.Barn`', '!tip', 'gone.md']) },
    ['gone.md'],
    ['`owls.Barn`', '!tip'],
  ],
  "a book's notebook starts / at the book": [
    {
      'nbs/_quarto.yml': '',
      'nbs/img/owl.png': '',
      'nbs/birds/a.ipynb': JSON.stringify({
        cells: [{ cell_type: 'markdown', source: linksTo(['/img/owl.png', '/img/gone.png']) }],
      }),
    },
    ['/img/gone.png'],
    ['/img/owl.png'],
  ],
  'a label holds across a book of mystmd': [
    { 'myst.yml': '', 'b.md': '(topic:owl)=\n# B', 'a.md': linksTo(['#topic:owl', '#topic:gone']) },
    ['#topic:gone'],
    ['#topic:owl'],
  ],
  'Gitiles has ids of its own': [
    {
      'codereview.cfg': '',
      'a.md': `## Owl: diet\n## Nest {#home}\n${linksTo(['#owl_diet', '#home', '#gone'])}`,
    },
    ['#gone'],
    ['#owl_diet', '#home'],
  ],
  "GitHub's script finds any element by its name": [
    { 'a.md': `<b name="f1">1</b>\n\n${linksTo(['#f1', '#f2'])}` },
    ['#f2'],
    ['#f1'],
  ],
  "a picture may give Docsify's cover its colour": [
    { '_coverpage.md': '![color](#fff) [x](#gone)' },
    ['#gone'],
    [],
  ],
  'the input of a program is written for its output': [
    { 'plots/a.png': '', 'plots/a.src.md': linksTo(['plots/a.png', 'plots/gone.png']) },
    ['plots/gone.png'],
    ['plots/a.png'],
  ],
  "a library's style sheet, a benchmark's pages and Laika's directives name nothing here": [
    {
      'page.html': `<!doctype html>${anchorsTo(['@:target(/a.css)', 'gone.html'])}`,
      'frame-v3.4.0.css': 'a { background: url(fonts/a.png) }',
      'benchmarks/a.html': anchorsTo(['styles.css']),
    },
    ['gone.html'],
    ['fonts/a.png', '@:target(/a.css)'],
  ],
  'a component may add to its link by way of another': [
    {
      'docusaurus.config.js': 'module.exports = { presets: ["classic"] }',
      'src/Source.js':
        'const urlOf = (to) => BASE + to\nfunction Source({ to }) { return <a href={urlOf(to)} /> }\nexport function ExampleLink(props) { return <Source {...props} /> }',
      'docs/a.mdx':
        'import { ExampleLink } from "@site/src/Source"\n\n<ExampleLink to="lib/owl" /> [x](lib/gone)',
    },
    ['lib/gone'],
    ['lib/owl'],
  ],
  'a component may add to the id that it is given': [
    {
      '.vitepress/config.js': 'export default {}',
      'a.md': `# Owls\n\nThey hunt by night.\n\n<Pair id="owl">\n\nA\n\n</Pair>\n\n${linksTo(['#owl_first', '#gone_first'])}`,
    },
    ['#gone_first'],
    ['#owl_first'],
  ],
  "Material's tags have ids": [
    { 'mkdocs.yml': 'plugins: [tags]', 'docs/a.md': linksTo(['#tag:owl', '#gone']) },
    ['#gone'],
    ['#tag:owl'],
  ],
  'a link without a version may stay in that of its page': [
    {
      ...NEXT,
      ...inFolder('docs/1.x/api', { 'a.md': '', 'b.md': '' }),
      ...inFolder('docs/2.x/api', { 'a.md': '## Diet', 'b.md': linksTo(['/api/a#diet', '/api/b#gone']) }),
    },
    ['/api/b#gone'],
    [],
  ],
  'a bundler may look for a picture from the top, and a site may redirect the address of a source': [
    {
      'next.config.js': 'redirects = [{ source: "/docs/old", destination: "/docs/b" }]',
      'public/owl.png': '',
      'pages/docs/b.mdx': '',
      'pages/docs/a.mdx': linksTo(['public/owl.png', 'old.md', 'public/gone.png', 'gone.md']),
    },
    ['public/gone.png', 'gone.md'],
    ['public/owl.png', 'old.md'],
  ],
  'a hook that only edits pages adds none': [hookOn('page_markdown'), ['birds/owls.md'], []],
  'but one that is given the files may': [hookOn('files'), [], ['birds/owls.md']],
  'a plugin may take a name between marks for the id': [
    {
      'docusaurus.config.js':
        'module.exports = { presets: [["classic", { docs: { remarkPlugins: [require("own-header-id")] } }]] }',
      'docs/a.md': `## Barn owl ||barn||\n${linksTo(['#barn', '#gone'])}`,
    },
    ['#gone'],
    ['#barn'],
  ],
  "Hexo's site is no Jekyll's, and its configuration may redirect a fragment": [
    {
      '_config.yml': "redirects:\n  '#old_owl': b.html",
      'package.json': '{ "hexo": {} }',
      'source/b.md': '---\ntitle: B\n---',
      'source/c.md': '---\ntitle: C\n---',
      'source/a.md': `---\ntitle: A\n---\nOn owls.\n\n${linksTo(['/b.html', '/c.html', '#old_owl', '#gone'])}`,
    },
    ['#gone'],
    ['#old_owl'],
  ],
  "VitePress fills in a rewrite's groups that have no name": [
    {
      '.vitepress/config.js': 'export default { rewrites: { "translated/:locale/(.*)": ":locale/(.*)" } }',
      'translated/de/birds/a.md': linksTo(['./b', '/de/birds/b', '/de/birds/gone']),
      'translated/de/birds/b.md': '',
    },
    ['/de/birds/gone'],
    [],
  ],
  'a plugin that runs hooks may mend a link that leaves the pages': [
    {
      'mkdocs.yml': 'plugins: [mkdocs-simple-hooks]',
      COPYING: '',
      'docs/a.md': linksTo(['../COPYING', 'gone.md']),
    },
    ['gone.md'],
    ['../COPYING'],
  ],
  "Nuxt's attributes are no part of an id, and a name may start with a digit after its number": [
    {
      'nuxt.config.ts': '',
      'content/1.owls.md': '## `diet`{lang="ts"}',
      'content/2.2fa.md': linksTo(['/owls#diet', '/2fa', '/owls#gone']),
    },
    ['/owls#gone'],
    [],
  ],
  'a script may write a label of MyST': [
    {
      'conf.py': 'extensions = ["myst_parser"]',
      'make.py': 'text = "# Owls\\n(barn-owl)="',
      'a.md': linksTo(['#barn-owl', '#gone']),
    },
    ['#gone'],
    ['#barn-owl'],
  ],
  'a template fills in a fragment': [{ 'a.md': '[x](#{{bird}}) [x](#gone)' }, ['#gone'], ['#{{bird}}']],
  'Mintlify makes pages from an OpenAPI document': [
    {
      'docs.json': '{ "navigation": { "openapi": { "directory": "api" } } }',
      'api/owls.mdx': '',
      'birds/a.mdx': linksTo(['/api/owls', '/birds/a', '/api/owls-list', '/birds/a-list']),
    },
    ['/birds/a-list'],
    ['/api/owls-list'],
  ],
}

test.each(Object.entries(CASES))('%s', async (_, [files, dead, unknown]) => {
  enter({ ...REPOSITORY, ...files })
  const { problems, uncheckedLinks } = await check()
  expect([problems, uncheckedLinks].map((all) => all.map(({ link }) => link))).toEqual([dead, unknown])
})
