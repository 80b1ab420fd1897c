import { fromNpm } from '../../../../scripts/tools.js'
import { node, page, SVG } from './proof.js'

export const starlight = {
  flavor: 'starlight',
  folder: 'src/content/docs',
  base: '/owl/',
  files: {
    'package.json': '{ "type": "module", "dependencies": { "astro": "5" } }',
    'astro.config.mjs': `import starlight from '@astrojs/starlight'
      import { defineConfig, passthroughImageService } from 'astro/config'
      const locales = { root: { label: 'English', lang: 'en' }, fr: { label: 'Français' } }
      export default defineConfig({
        base: '/owl', cacheDir: '.cache', image: { service: passthroughImageService() },
        vite: { resolve: { preserveSymlinks: true } },
        redirects: { '/old': '/owl/api/' },
        integrations: [starlight({ title: 'x', locales, pagefind: false })],
      })`,
    'src/content.config.js': `import { defineCollection } from 'astro:content'
      import { docsLoader } from '@astrojs/starlight/loaders'
      import { docsSchema } from '@astrojs/starlight/schema'
      export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) }`,
    'src/pages/about.astro': '<p>x</p>',
    'public/a.svg': SVG,
  },
  pages: {
    'index.md': page(),
    'api/index.md': page(),
    'tools/README.md': page(),
    'moved.md': page('slug: elsewhere'),
    'draft.md': page('draft: true'),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/_part.md': '## From a part',
    'guide/whole.mdx': page(
      '',
      "import { Content as Part } from './_part.md'\n\n<Part />\n\nx[^a]\n\n[^a]: Note",
    ),
    'fr/api/index.md': page('', '## Courir'),
    'guide/b.svg': SVG,
  },
  from: { 'guide/from.md': 'guide/from/index.html', 'guide/index.md': 'guide/index.html' },
  builtHeadings: 'headings/index.html',
  links: [
    ...[
      '/owl/elsewhere/',
      '/owl/guide/two-words/',
      '/owl/guide/nodejs/',
      '/owl/tools/readme/',
      '/owl/about/',
      '/owl/old/',
    ],
    ...[
      '/owl/fr/',
      '/owl/fr/elsewhere/#run',
      '/owl/fr/api/#courir',
      '/owl/api/#courir',
      '/owl/de/api/',
      '#_top',
    ],
    ...['../whole/#from-a-part', '../whole/#user-content-fn-a', '/owl/a.svg', '/a.svg', '/owl/public/a.svg'],
    ...['![x](./b.svg)', '![x](/owl/a.svg)', '![x](/owl/b.svg)', './b.svg', '<a href="/owl/api/">x</a>'],
  ],
  modules: () => fromNpm('@astrojs/starlight@0.37', 'astro@5'),
  // Astro wants its components inside the project, and node_modules is a symbolic link.
  environment: () => ({
    ASTRO_TELEMETRY_DISABLED: '1',
    NODE_OPTIONS: '--preserve-symlinks --preserve-symlinks-main',
  }),
  command: (out) => node('node_modules/astro/astro.js', 'build', '--outDir', out),
}
