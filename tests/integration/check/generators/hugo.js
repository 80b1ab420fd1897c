import { fromConda } from '../../../../scripts/tools.js'
import { page, SVG } from './proof.js'

const refTo = (path) => `[x]({{< relref "${path}" >}})`

const withConfig = (text) => ({
  'hugo.toml': `refLinksErrorLevel = "warning"\nrefLinksNotFoundURL = "/nowhere"\nmarkup.goldmark.renderer.unsafe = true\n${text}`,
  'layouts/single.html': '<main>{{ .Content }}</main>',
  'layouts/list.html': '<main>{{ .Content }}</main>',
  'layouts/_shortcodes/spot.html': '<span id="spot"></span>',
  'static/a.svg': SVG,
})

const common = {
  flavor: 'hugo',
  folder: 'content',
  pages: {
    'api/_index.md': page(),
    'posts/My Post.md': page('aliases: [/old]\ndate: 2024-01-02\ntags: [owls]\nslug: hatched'),
    'moved.md': page('url: /elsewhere/'),
    'draft.md': page('draft: true'),
    'late.md': `\n${page('url: /after-a-line/')}`,
    'about.md': page(),
    'about.fr.md': page('', '## Courir'),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/whole/index.md': page('', '{{< spot >}}\n\nx[^a]\n\n[^a]: Note'),
    'guide/whole/part.md': page(),
    'guide/whole/b.svg': SVG,
  },
  headings: ['Class {.wide}', 'Own id'],
  links: [
    ...[
      '/old/#run',
      '/elsewhere/',
      '/after-a-line/',
      '/posts/',
      '/posts/hatched/',
      '/2024/01/hatched/',
      '/tags/owls/',
      '/a.svg',
      '/b.svg',
    ],
    ...[
      '/fr/about/#courir',
      '/about/#courir',
      '/fr/api/',
      '/guide/two-words/',
      '/guide/two-words.html',
      '/index.xml',
    ],
    ...[
      '/guide/whole/#spot',
      '/guide/whole/#fn:1',
      '/guide/whole/#fn:a',
      '/guide/whole/b.svg',
      '![x](whole/b.svg)',
    ],
    ...[
      'about',
      '/about.md#run',
      '../about.md#gone',
      'whole',
      'Two Words.md',
      'draft.md',
      'gone.md',
      '/posts',
    ].map(refTo),
  ],
  command: (out) => [fromConda('hugo=0.162'), '--quiet', '--destination', out],
}

const inFolders = {
  from: { 'guide/from.md': 'guide/from/index.html', 'guide/_index.md': 'guide/index.html' },
  builtHeadings: 'headings/index.html',
}

export const hugo = {
  ...common,
  ...inFolders,
  files: withConfig('baseURL = "/"\n[permalinks]\nposts = "/:year/:month/:slug/"'),
}

export const hugoWithLanguages = {
  ...common,
  ...inFolders,
  files: {
    ...withConfig('baseURL = "/"\n[languages.en]\nweight = 1'),
    'config/_default/languages.fr.toml': 'weight = 2',
  },
}

export const hugoWithUglyUrls = {
  ...common,
  files: withConfig(
    'baseURL = "/"\nuglyURLs = true\nmarkup.goldmark.parser.autoIDType = "github-ascii"\nmarkup.goldmark.extensions.typographer.enDash = "--"',
  ),
  from: { 'guide/from.md': 'guide/from.html' },
  builtHeadings: 'headings.html',
}
