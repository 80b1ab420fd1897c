import { dirname, join } from 'node:path'
import { slug } from 'github-slugger'
import { fromConda } from '../../../../scripts/tools.js'
import { HEADINGS } from './headings.js'
import { page, SVG } from './proof.js'

const BLOCKS = `(diet)=
## What it eats

\`\`\`{include} ../../part.md
\`\`\`

\`\`\`{note}
:name: a-note
Text
\`\`\`

{#spot}
A paragraph`

export const sphinx = {
  flavor: 'sphinx',
  folder: 'docs',
  files: {
    'docs/conf.py': `extensions = ["myst_parser"]
exclude_patterns = ["guide/notes.md"]
myst_heading_anchors = 3
myst_enable_extensions = ["attrs_block"]
html_static_path = ["_static"]`,
    'part.md': '## From a part',
  },
  pages: {
    'index.md': page(),
    'api/index.md': page(),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/notes.md': page(),
    'guide/whole.md': page('', BLOCKS),
    'guide/old.rst': '.. _in-rst:\n\nTitle\n=====\n',
    'guide/b.svg': SVG,
    '_static/a.svg': SVG,
  },
  from: { 'guide/from.md': 'guide/from.html' },
  builtHeadings: 'headings.html',
  // The slug of a heading is no id of the built page: MyST rewrites the links that name it.
  resolvesSlugs: true,
  links: [
    ...[...HEADINGS.map((text) => slug(text)), 'twice-1', 'twice-2'].map((id) => `../headings.md#${id}`),
    ...[
      '#diet',
      'diet',
      '#Diet',
      '#spot',
      '#in-rst',
      '#gone',
      '#run',
      'old.rst',
      'old',
      'b.svg',
      'c.svg',
      '#what-it-eats',
    ],
    ...[
      'whole.md#what-it-eats',
      'whole.md#diet',
      'whole.md#from-a-part',
      'project:whole.md#run',
      '<project:gone.md>',
    ],
    ...[
      '{ref}`diet`',
      '{ref}`x <a-note>`',
      '{ref}`in-rst`',
      '{ref}`gone`',
      '{doc}`whole`',
      '{doc}`/api/index`',
      '{doc}`gone`',
    ],
    ...['{download}`b.svg`', '{download}`c.svg`', '![x](b.svg)', '![x](/guide/b.svg)', '![x](c.svg)'],
    ...['<a href="whole.html#diet">x</a>', '<a href="whole.md">x</a>', '<a href="../_static/a.svg">x</a>'],
  ],
  command: (out) => [
    join(dirname(fromConda('sphinx=9', 'myst-parser=5')), 'sphinx-build'),
    '--quiet',
    'docs',
    out,
  ],
}
