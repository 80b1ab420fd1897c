import { jekyll as program } from '../../../../scripts/tools.js'
import { page, SVG } from './proof.js'

const common = {
  flavor: 'jekyll',
  folder: '.',
  cleanUrls: true,
  pages: {
    'index.md': page(),
    'api/README.md': '# Title\n\n## Run',
    'bare.md': '# Title\n\n## Run',
    'moved.md': page('permalink: /elsewhere/\nredirect_from: /old/'),
    'draft.md': page('published: false'),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/notes.md': page(),
    'guide/whole.md': page(
      '',
      '{% include part.md %}\n\n<div>\n</div>\n## After a tag\n\nNamed\n{: id="named"}\n\nA paragraph\n{: #spot }\n\nx[^a]\n\n[^a]: Note',
    ),
    '_birds/Barn Owl.md': page(),
    '_pages/deep/nest.md': page(),
    '_posts/2024-01-02-hatched.md': page('categories: [News]'),
    'guide/b.svg': SVG,
  },
  links: [
    ...[
      '../../elsewhere/#run',
      '../elsewhere/#run',
      '../old/#run',
      '![x](b.svg)',
      '![x](../b.svg)',
      '![x](c.svg)',
    ],
    ...[
      '{% link moved.md %}#run',
      '{% link moved.md %}#gone',
      '{% post_url 2024-01-02-hatched %}',
      '{% link guide/b.svg %}',
    ],
    ...[
      '/birds/Barn%20Owl',
      '/birds/barn-owl/',
      '/nest/',
      '/deep/nest',
      '/news/2024/01/02/hatched',
      '/2024/01/02/hatched',
      '/old/',
    ].map((path) => `{{ site.baseurl }}${path}`),
    ...['#from-a-part', '#after-a-tag', '#named', '#spot', '#fn:a', '#fnref:a'].map(
      (id) => `{{ '/guide/whole' | relative_url }}${id}`,
    ),
    '<a href="whole.md">x</a>',
  ],
  environment: () => ({ JEKYLL_NO_BUNDLER_REQUIRE: 'true' }),
}

const withConfig = (text) => ({
  '_config.yml': `exclude: [guide/notes.md]\ncollections: { birds: { output: true }, pages: { output: true, permalink: "/:name/" } }\n${text}`,
  '_includes/part.md': '## From a part',
})

export const jekyll = {
  ...common,
  base: '/owl/',
  files: {
    ...withConfig('baseurl: /owl\npermalink: pretty\nplugins: [jekyll-redirect-from]'),
    Gemfile: "gem 'jekyll'",
  },
  from: { 'guide/from.md': 'guide/from/index.html', 'guide/index.md': 'guide/index.html' },
  builtHeadings: 'headings/index.html',
  command: (out) => [program(), 'build', '--quiet', '--destination', out],
}

/** GitHub Pages turns these plugins on for every site. Here a second configuration does. */
export const jekyllOnGithubPages = {
  ...common,
  files: {
    ...withConfig('plugins: [jekyll-redirect-from]'),
    CNAME: 'example.com',
    '_pages.yml':
      'plugins: [jekyll-redirect-from, jekyll-relative-links, jekyll-optional-front-matter, jekyll-readme-index]',
  },
  from: { 'guide/from.md': 'guide/from.html' },
  builtHeadings: 'headings.html',
  command: (out) => [
    program(),
    'build',
    '--quiet',
    '--config',
    '_config.yml,_pages.yml',
    '--destination',
    out,
  ],
}
