import { fromNpm } from '../../../../scripts/tools.js'
import { node, page, SVG } from './proof.js'

export const vitepress = {
  flavor: 'vitepress',
  folder: 'docs',
  base: '/owl/',
  cleanUrls: true,
  files: {
    '.vitepress/config.mts': `import { defineConfig } from 'vitepress'
      const base: string = '/owl/'
      export default defineConfig({
        base, srcDir: 'docs', ignoreDeadLinks: true, srcExclude: ['**/notes.md'],
        rewrites: { 'packages/:name/readme.md': 'libraries/:name.md' },
      })`,
    'docs/birds/[name].md': page(),
    'docs/birds/[name].paths.mjs': "export default { paths: () => [{ params: { name: 'owl' } }] }",
    'parts/part.md': '## From a part',
  },
  pages: {
    'index.md': page(),
    'api/index.md': page(),
    'tools/README.md': page(),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/notes.md': page(),
    'guide/whole.md': page(
      '',
      '<!--@include: ../../parts/part.md-->\n\n## 1. Intro\n\n::: tip\n## In a tip\n:::\n\n## Own {#Own_id}',
    ),
    'packages/nest/readme.md': page(),
    'guide/b.svg': SVG,
    'guide/c.txt': 'c',
    'public/a.svg': SVG,
  },
  from: { 'guide/from.md': 'guide/from.html', 'guide/index.md': 'guide/index.html' },
  builtHeadings: 'headings.html',
  headings: ['Class {.wide}', 'Both {.wide #both-id}'],
  links: [
    ...[
      '/libraries/nest#run',
      '/birds/owl',
      '/a.svg',
      '/b.svg',
      '/public/a.svg',
      './c.txt',
      '![x](./b.svg)',
      '![x](/a.svg)',
    ],
    ...['whole#from-a-part', 'whole#in-a-tip', 'whole#1-intro', 'whole#_1-intro', 'whole#Run', '#Run'],
    ...['whole#Own_id', '<a href="./whole.html#Own_id">x</a>', '<a href="#Run">x</a>'],
    ...['<a href="/owl/api/">x</a>', '<a href="/api/">x</a>', '<a href="whole.md">x</a>'],
  ],
  modules: () => fromNpm('vitepress@1.6'),
  command: (out) => node('node_modules/vitepress/bin/vitepress.js', 'build', '--outDir', out),
}

/** Version 2 makes a slug of the fragment of a Markdown link, and leaves that of raw HTML as it is. */
export const vitepress2 = {
  ...vitepress,
  files: { ...vitepress.files, 'package.json': '{ "devDependencies": { "vitepress": "2.0.0-alpha.15" } }' },
  modules: () => fromNpm('vitepress@2.0.0-alpha.15'),
}
