// tests/integration/check holds the ids and addresses to those of the real generators.
import { expect, test } from 'vitest'
import { check } from '../../dist/check/index.js'
import { enter, faultsIn, faultsOf, linksTo, REPOSITORY } from '../support/sites.js'

const PAGE = "# 1. Café & bar's_x\n## Twice\n## Twice\n## Named {#own}\n## Half ½\n"

test.each([
  ['github', ['1-café--bars_x', 'twice-1', 'named-own', 'half-', 'TWICE'], ['own']],
  ['gitlab', ['1-café--bars_x', 'twice-1', 'named-own', 'half-½'], ['own', 'half-']],
  ['docusaurus', ['half-', 'twice-1', 'own'], ['1-café--bars_x', 'named', 'TWICE']],
  ['mkdocs', ['1-cafe-bars_x', 'twice_1', 'own', 'half-12'], ['twice-1', 'named']],
  ['vitepress', ['_1-cafe-bar-s-x', 'twice-1', 'own'], ['1-café-bar-s-x', 'named']],
  ['hugo', ['1-café--bars_x', 'twice-1', 'own', 'half-'], ['named', 'TWICE']],
  ['mdbook', ['1-café--bars_x', 'twice-1', 'own', 'half-½'], ['named', 'TWICE']],
])('the heading ids of %s', async (flavor, good, bad) => {
  const files = { 'page.md': `${PAGE}\n${linksTo([...good, ...bad].map((id) => `#${id}`))}` }
  expect(await faultsOf(files, { flavor })).toEqual(bad.map((id) => `MISSING_TARGET #${id}`))
})

const ref = (path) => `{{< ref "${path}" >}}`

test.each([
  {
    flavor: 'docusaurus',
    files: {
      'website/docusaurus.config.ts':
        "export default { presets: [['classic', { docs: { path: '../docs' } }]] }",
      'website/static/img/a.png': '',
      'website/src/pages/about.tsx': '',
      'docs/01-start/02-setup.mdx': '## Run',
      'docs/old.md': '---\nslug: /new\n---',
      'docs/api/api.md': '',
    },
    from: 'docs/guide/a.md',
    good: [
      '../01-start/02-setup.mdx#run',
      '../start/setup#run',
      '/docs/start/setup/',
      'old.md',
      '/docs/new',
      '/docs/api/',
      '/img/a.png',
      '@site/static/img/a.png',
      '/about',
      '/docs/category/start',
      '/',
    ],
    bad: ['/docs/old', '../01-start/02-setup', '/img/b.png', './old.md'],
  },
  {
    flavor: 'mkdocs',
    files: {
      'mkdocs.yml': 'site_name: x\ndocs_dir: pages # here\nmarkdown_extensions: [attr_list]',
      'pages/setup.md': '!!! note\n\n    ## Run\n\n[](){#spot}',
      'pages/api/README.md': '::: owl.Nest',
      'pages/a.png': '',
    },
    from: 'pages/guide/a.md',
    good: [
      '../setup.md#run',
      '../../setup/#spot',
      '/setup/',
      '../../api/#owl.Nest',
      '../a.png',
      '../../a.png',
    ],
    bad: ['../setup', '../setup.html', '/guide/'],
  },
  {
    flavor: 'vitepress',
    files: {
      'docs/.vitepress/config.mts': '',
      'docs/setup.md': '## Run',
      'docs/api/index.md': '<!--@include: ./x.md-->',
      'docs/public/a.png': '',
    },
    from: 'docs/guide/a.md',
    good: ['../setup#run', '../setup.html#run', '/setup.md', '/api/#included', '/a.png', './a'],
    bad: ['/setup/', '/docs/setup', './', '../a.png/b'],
  },
  {
    flavor: 'hugo',
    files: {
      'config.toml': 'title = "x"',
      'content/posts/My Post.md': '## Run',
      'content/b/index.md': '+++\nslug = "c"\naliases = ["/old"]\n+++',
      'content/b/a.png': '',
      'static/a.png': '',
    },
    from: 'content/guide/a.md',
    good: [
      '/posts/my-post/#run',
      '../../posts/',
      '/c/',
      '/old/',
      '/a.png',
      '/tags/x',
      ref('a.md'),
      ref('/b'),
      ref('b'),
      '{{</* ref "shown" */>}}',
    ],
    bad: ['/posts/other/', ref('gone.md')],
  },
  {
    flavor: 'mdbook',
    files: { 'book.toml': '[book]\ntitle = "x"', 'src/setup.md': '## Run', 'src/api/README.md': '## Use' },
    from: 'src/guide/a.md',
    good: ['../setup.md#run', '../setup.html#run', '../api/index.html#use', '../api/', '../print.html'],
    bad: ['../setup', '../gone.html'],
  },
])(
  '$flavor is found by its configuration, and has its ways to name a page',
  async ({ flavor, files, from, good, bad }) => {
    enter({
      ...REPOSITORY,
      ...files,
      [from]: linksTo([...good, ...bad]),
      'README.md': '# A_b c\n[x](#A_b-c)',
    })
    expect(await faultsIn()).toEqual(bad.map((link) => `MISSING_FILE ${link}`))
    expect((await check()).flavors).toEqual([flavor, 'github'].sort())
    expect((await check([from])).flavors).toEqual([flavor])
  },
)

test('an address has a case and fragments too', async () => {
  enter({
    '.vitepress/config.js': '',
    'setup.md': '## Run',
    'index.md': linksTo(['/Setup#run', './setup#ran', './setpu']),
  })
  expect((await check()).problems.map(({ code, suggestion }) => [code, suggestion])).toEqual([
    ['WRONG_CASE', '/setup#run'],
    ['MISSING_TARGET', './setup#run'],
    ['MISSING_FILE', './setup'],
  ])
})

test("another tool's config.toml is not Hugo's, and .gitlab-ci.yml means GitLab", async () => {
  enter({ 'config.toml': '', '.gitlab-ci.yml': '', 'a.md': '' })
  expect((await check()).flavors).toEqual(['gitlab'])
})

test('the folder of pages finds its configuration outside a repository', async () => {
  enter({ 'mkdocs.yml': 'use_directory_urls: false', 'docs/a.md': linksTo(['a.html', 'a/']) })
  expect(await faultsIn(['docs'])).toEqual(['MISSING_FILE a/'])
})

test.each([
  [
    'docusaurus',
    '',
    '## A <!-- #a -->\n<Tab>\n    ## B\n    ```\n\n    [x](gone)\n    ```\n</Tab>',
    ['a', 'b'],
  ],
  [
    'mkdocs',
    'markdown_extensions: [extra, pymdownx.tabbed]',
    'x[^1]\n\n[^1]: Note\n\n``` { .sh #code }\n```\n\n=== "Tab"\n\n    ## In\n\nx\n\n    [x](gone)',
    ['fn:1', 'code', 'in'],
  ],
  [
    'mkdocs',
    'markdown_extensions:\n  - toc:\n      slugify: !!python/name:pymdownx.slugs.uslugify',
    '## É & b',
    ['é--b'],
  ],
  ['hugo', 'markup.goldmark.parser.autoDefinitionTermID = true', '## Terms\nOwl\n: A bird', ['owl']],
  ['mdbook', '', '## École -- x', ['école--x', 'École----x']],
])('%s has ids and blocks of its own: %j', async (flavor, config, markdown, ids) => {
  const [name, page] = {
    docusaurus: ['docusaurus.config.js', 'docs/a.md'],
    mkdocs: ['mkdocs.yml', 'docs/a.md'],
    hugo: ['hugo.toml', 'content/a.md'],
    mdbook: ['book.toml', 'src/a.md'],
  }[flavor]
  const links = linksTo([...ids, 'gone'].map((id) => `#${id}`))
  expect(await faultsOf({ [name]: config, [page]: `${markdown}\n\n${links}` })).toEqual([
    'MISSING_TARGET #gone',
  ])
})

test("Hugo's content may be mounted from another folder", async () => {
  const config = "[[module.mounts]]\n  source = 'content/en'\n  target = 'content'"
  expect(await faultsOf({ 'hugo.toml': config, 'content/en/a.md': linksTo(['/a/', '/en/a/']) })).toEqual([
    'MISSING_FILE /en/a/',
  ])
})

test.each([
  ['docusaurus.config.js', "export default { baseUrl: '/owl/' }", 'docs', '/owl/docs'],
  ['mkdocs.yml', 'site_url: https://example.com/owl/', 'docs', '/owl'],
  ['hugo.toml', 'baseURL = "https://example.com/owl"', 'content', '/owl'],
])("with %s, a link may start with the site's own path", async (name, config, folder, base) => {
  enter({ [name]: config, [`${folder}/b.md`]: linksTo([`${base}/b/`, `${base}/gone/`]) })
  expect((await check()).problems.map(({ message }) => message)).toEqual([
    `The site has no page or file at ${base}/gone/`,
  ])
})

test.each([
  ['mkdocs.yml', 'docs'],
  ['book.toml', 'src'],
])('with %s, a file outside %s is not published', async (name, folder) => {
  enter({ ...REPOSITORY, [name]: '', 'README.md': '', [`${folder}/a.md`]: linksTo(['../README.md']) })
  expect((await check()).problems.map(({ message }) => message)).toEqual([
    `../README.md leads out of the folder of pages, ${folder}`,
  ])
})

test('#readme is the top of any Markdown, and only on the host may / follow a file', async () => {
  enter({
    'README.md': linksTo(['#readme', 'a.md#readme', 'b.html#readme', 'a.md/']),
    'a.md': '',
    'b.html': '<a href=a.md/>',
  })
  expect((await check()).problems.map(({ message }) => message)).toEqual([
    'b.html has no #readme',
    'a.md is a file, so no / may follow its name',
  ])
})

test('a misspelled option is refused', async () => {
  await expect(check([], { ignores: ['x'] })).rejects.toThrow('Unknown option "ignores"')
})
