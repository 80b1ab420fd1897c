// Builds one small site with each real generator, and holds the flavor to what comes out.
import { execFile } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { readMarkdown } from '../../../dist/check/formats/markdown.js'
import { check } from '../../../dist/check/index.js'
import { fromConda, fromNpm } from '../../../scripts/tools.js'
import { enter, linksTo } from '../../support/sites.js'

const HEADINGS = [
  'Plain words',
  '1. A number first',
  "What's new? (v2.0)",
  'Q &amp; A & more',
  '*Emphasis*, __strength__ and `code_span()`',
  'A [link](https://example.com/) inside',
  'snake_case and kebab-case -- dashes --- here',
  'Two  spaces, and a trailing dash -',
  'C++ / C# / .NET',
  '“Curly” ‘quotes’ — and … more',
  'Über Café naïve',
  'ÉCOLE Ελληνικά Привет',
  '安装 指南',
  'हिन्दी',
  'Half ½ and x² Ⅳ',
  '🚀 Launch',
  'Done :tada: now',
  'Time 10:30:00 and `a:b:c`',
  'With <kbd>Ctrl</kbd> key',
  'Badge <sup>new</sup>',
  'An ![owl](https://example.com/owl.png) image',
  'Escaped \\* star \\_ line',
  '`<T>` generic',
  '$ price @ 5% = 1+1',
  'Twice',
  'Twice',
  'Twice 1',
  'Twice_1',
  'Twice',
  'Named {#own-id}',
  'Named *again* {#Own_Id_2}',
  'Named',
  '???',
  '!!!',
]

const node = (script, ...args) => [process.execPath, script, ...args]

/** `links` start at guide/from.md. Some lead nowhere, and the built site tells which. */
const GENERATORS = {
  docusaurus: {
    folder: 'docs',
    files: {
      'docusaurus.config.js': `module.exports = { title: 'x', url: 'https://example.com', baseUrl: '/', onBrokenLinks: 'ignore', onBrokenAnchors: 'ignore',
        presets: [['classic', { docs: { routeBasePath: 'manual' }, blog: false }]] }`,
      'package.json': '{}',
      'docs/01-start/02-setup.md': '## Run',
      'docs/moved.md': '---\nslug: /elsewhere\n---\n',
      'docs/guide/named.md': '---\nid: other\n---\n',
    },
    headings: ['Comment {/* #by-jsx */}', 'Own id'],
    links: [
      '../page.md#twice',
      '../start/setup#run',
      '../01-start/02-setup',
      '/manual/elsewhere',
      '/manual/moved',
      './other',
      './named',
      '/docs/page',
    ],
    modules: () =>
      fromNpm('@docusaurus/core@3.10', '@docusaurus/preset-classic@3.10', 'react@19', 'react-dom@19'),
    command: () =>
      node('node_modules/@docusaurus/core/bin/docusaurus.mjs', 'build', '--no-minify', '--out-dir', 'out'),
    built: (path) => `out/manual/${path}/index.html`,
  },
  vitepress: {
    folder: 'docs',
    files: {
      '.vitepress/config.mjs': "export default { srcDir: 'docs', outDir: 'out', ignoreDeadLinks: true }",
      'docs/public/a.txt': '',
      'docs/api/index.md': '## Use',
    },
    headings: ['Class {.wide}', 'Both {.wide #both-id}'],
    links: [
      '../page#twice',
      '/page.html',
      '../page.md',
      '/api/#use',
      '/a.txt',
      '/page/',
      './page',
      '/public/b.txt',
    ],
    modules: () => fromNpm('vitepress@1.6'),
    command: () => node('node_modules/vitepress/bin/vitepress.js', 'build'),
    built: (path) => `out/${path}.html`,
  },
  mkdocs: {
    folder: 'docs',
    files: {
      'mkdocs.yml': 'site_name: x\nmarkdown_extensions: [attr_list]\n',
      'docs/api/README.md': '## Use',
    },
    headings: ['Colon {: #colon-id }', 'Class { .wide }', 'Later', 'Taken {#later}'],
    links: [
      '../page.md#twice_1',
      '../../page/#twice',
      '/api/#use',
      '../api/README.md',
      '../page',
      '../page.html',
    ],
    command: () => [fromConda('mkdocs=1.6'), 'build', '--quiet', '--site-dir', 'out'],
    built: (path) => `out/${path}/index.html`,
  },
  hugo: {
    folder: 'content',
    files: {
      'hugo.toml': 'baseURL = "/"\n[markup.goldmark.renderer]\nunsafe = true\n',
      'layouts/_default/single.html': '<main>{{ .Content }}</main>',
      'layouts/_default/list.html': '<main>{{ .Content }}</main>',
      'content/posts/My Post.md': '---\naliases: [/old]\n---\n## Run',
      'content/moved.md': '---\nslug: elsewhere\n---\n',
      'static/a.txt': '',
    },
    headings: ['Class {.wide}', 'Own id'],
    links: [
      '/page/#twice',
      '../../posts/my-post/#run',
      '/posts/',
      '/old/#run',
      '/elsewhere/',
      '/a.txt',
      '/page.html',
      '/posts/gone/',
    ],
    command: () => [fromConda('hugo=0.162'), '--quiet', '--destination', 'out'],
    built: (path) => `out/${path}/index.html`,
  },
  mdbook: {
    folder: 'src',
    files: {
      'book.toml': '[book]\ntitle = "x"\n',
      'src/SUMMARY.md': '- [a](page.md)\n- [b](guide/from.md)\n- [c](api/README.md)\n',
      'src/api/README.md': '## Use',
    },
    headings: ['Class { .wide }', 'Both { #both-id .wide }', 'Own id'],
    links: [
      '../page.md#twice',
      '../page.html#twice-1',
      '../api/index.html#use',
      '../api/index.md',
      '../api/',
      '../page',
      'page.md',
    ],
    command: () => [fromConda('mdbook=0.5'), 'build', '--dest-dir', 'out'],
    built: (path) => `out/${path}.html`,
  },
}

const headingIdsIn = (html) =>
  [...html.matchAll(/<h3\b[^>]*>/g)].map(
    ([tag]) => /\sid=(?:"([^"]*)"|([^\s>]*))/.exec(tag)?.slice(1).join('') ?? '',
  )

test.for(Object.entries(GENERATORS))('%s', { timeout: 600_000 }, async ([flavor, generator]) => {
  const { folder, files, headings, links, modules, command, built } = generator
  const page = `# Title\n\n${[...HEADINGS, ...headings].map((heading) => `### ${heading}\n\n`).join('')}`
  const root = enter({ ...files, [`${folder}/page.md`]: page, [`${folder}/guide/from.md`]: linksTo(links) })
  if (modules) symlinkSync(modules(), join(root, 'node_modules'))
  const [program, ...args] = command()
  await promisify(execFile)(program, args, { env: { ...process.env, NODE_ENV: 'production' } })

  const real = headingIdsIn(readFileSync(built('page'), 'utf8')).slice(0, HEADINGS.length + headings.length)
  const { ids } = readMarkdown(page, { path: 'page.md', flavor, config: Object.values(files)[0] })
  expect.soft(ids.slice(1, real.length + 1)).toEqual(real)

  const html = readFileSync(built('guide/from'), 'utf8')
  const builtLinks = [...html.matchAll(/<a [^>]*?href="([^"]*)"[^>]*>x<\/a>/g)]
    .slice(-links.length)
    .map(([, href]) => href)
  const deadWhenBuilt = (await check([built('guide/from')], { root: 'out' })).problems.map(({ link }) => link)
  const source = await check([`${folder}/guide/from.md`], { root: '.' })
  expect(source.flavors).toEqual([flavor])
  expect(source.problems.map(({ link }) => link)).toEqual(
    links.filter((_, index) => deadWhenBuilt.includes(builtLinks[index])),
  )
  expect(source.problems).not.toEqual([])
})
