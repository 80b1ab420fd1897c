import { fromNpm } from '../../../../scripts/tools.js'
import { node, page, SVG } from './proof.js'

export const docusaurus = {
  flavor: 'docusaurus',
  folder: 'docs',
  base: '/owl/',
  prefix: 'manual/',
  files: {
    'docusaurus.config.js': `const route = 'manual'
      module.exports = {
        title: 'x', url: 'https://example.com', baseUrl: '/owl/', onBrokenLinks: 'ignore', onBrokenAnchors: 'ignore',
        markdown: { hooks: { onBrokenMarkdownLinks: 'ignore' } },
        presets: [['classic', { docs: { routeBasePath: route, versions: { current: { path: '' }, '1.0': { path: 'v1' } } } }]],
      }`,
    'package.json': '{}',
    'versions.json': '["1.0"]',
    'versioned_docs/version-1.0/old.md': page(),
    'versioned_sidebars/version-1.0-sidebars.json': '{}',
    'blog/2024-01-02-hatched.md': page(),
    'blog/2024-02-03-named/index.md': page('slug: own-name'),
    'src/pages/about.md': page(),
    'src/pages/app.js': 'export default () => null',
    'static/img/a.svg': SVG,
    'docs/01-start/_category_.json': '{ "label": "First steps", "link": { "type": "generated-index" } }',
  },
  pages: {
    '01-start/02-setup.md': page(),
    'api/api.md': page(),
    'tools/README.md': page(),
    'moved.md': page('slug: /elsewhere'),
    'draft.md': page('draft: true'),
    'guide/named.md': page('id: other'),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/_part.md': '## From a part',
    'guide/whole.mdx': page('', "import Part from './_part.md'\n\n<Part />\n\nx[^a]\n\n[^a]: Note"),
    'guide/b.svg': SVG,
    'guide/c.txt': 'c',
  },
  from: { 'guide/from.md': 'manual/guide/from/index.html', 'guide/index.md': 'manual/guide/index.html' },
  builtHeadings: 'manual/headings/index.html',
  headings: ['Comment {/* #by-jsx */}', 'Own id', 'Escaped {#by\\_formatter}', 'Braces \\{#in-braces\\}'],
  links: [
    ...[
      '../start/setup#run',
      '/manual/elsewhere',
      './other',
      '/docs/headings',
      '/manual/v1/old#run',
      '/manual/old',
    ],
    ...['/manual/category/first-steps', '/manual/category/last-steps'],
    ...['/manual/next/headings', '/manual/1.0/old', '/blog', '/blog/2024/01/02/hatched#run', '/blog/hatched'],
    ...[
      '/blog/own-name',
      '/blog/2024/02/03/named',
      '/about#run',
      '/about#gone',
      '/app',
      '/img/a.svg',
      '/img/b.svg',
    ],
    ...['whole.mdx#from-a-part', 'whole.mdx#user-content-fn-a', 'api/api.md', './c.txt', './d.txt', '#title'],
    ...['![x](b.svg)', '![x](/img/a.svg)', '![x](@site/static/img/a.svg)', '@site/docs/moved.md'],
    ...['<a href="/owl/about">x</a>', '<a href="/about">x</a>', '<a href="named.md">x</a>'],
  ],
  modules: () =>
    fromNpm('@docusaurus/core@3.10', '@docusaurus/preset-classic@3.10', 'react@19', 'react-dom@19'),
  command: (out) =>
    node('node_modules/@docusaurus/core/bin/docusaurus.mjs', 'build', '--no-minify', '--out-dir', out),
}
