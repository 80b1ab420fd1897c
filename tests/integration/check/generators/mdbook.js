import { fromConda } from '../../../../scripts/tools.js'
import { page, SVG } from './proof.js'

const CHAPTERS = [
  'intro',
  'headings',
  'guide/from',
  'guide/Two Words',
  'guide/node.js',
  'guide/whole',
  'api/README',
]

export const mdbook = {
  flavor: 'mdbook',
  folder: 'src',
  files: {
    'book.toml': '[book]\ntitle = "x"\n[output.html.redirect]\n"/old.html" = "guide/whole.html"',
    'src/SUMMARY.md': CHAPTERS.map((name) => `- [x](<${name}.md>)\n`).join(''),
    'part.md': '## From a part',
  },
  pages: {
    'intro.md': page(),
    'api/README.md': page(),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/unlisted.md': page(),
    'guide/whole.md': page('', '{{#include ../../part.md}}\n\nBarn owl\n: A bird\n\nx[^a]\n\n[^a]: Note'),
    'guide/b.svg': SVG,
  },
  from: { 'guide/from.md': 'guide/from.html' },
  builtHeadings: 'headings.html',
  headings: ['Class { .wide }', 'Both { #both-id .wide }', 'Own id'],
  // A book does not say which version builds it, so an id of mdBook 0.4 passes too.
  passes: ['#snake_case-and-kebab-case----dashes-----here'],
  links: [
    ...[
      'whole.md#from-a-part',
      'whole.md#barn-owl',
      'whole.md#footnote-a',
      'whole.md#fr-a-1',
      '../api/index.md',
    ],
    ...['../old.html#run', '../old.md', '../print.html', '../index.html#run', '![x](b.svg)', '![x](c.svg)'],
    '<a href="whole.md">x</a>',
  ],
  command: (out) => [fromConda('mdbook=0.5'), 'build', '--dest-dir', out],
}
