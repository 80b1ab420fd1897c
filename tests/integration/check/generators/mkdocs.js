import { join } from 'node:path'
import { fromConda, fromDebian } from '../../../../scripts/tools.js'
import { page, SVG } from './proof.js'

const BLOCKS = `--8<-- "part.md"

!!! note

    ## In a note

## Noted[^a]

## Setup

=== "With pip"

    Text

A paragraph
{: #spot }

x[^a]

[^a]: Note`

const common = {
  flavor: 'mkdocs',
  folder: 'docs',
  pages: {
    'index.md': page(),
    'api/README.md': page(),
    'tools/README.md': page(),
    'tools/index.md': page(),
    'guide/Two Words.md': page(),
    'guide/node.js.md': page(),
    'guide/notes.md': page(),
    'guide/whole.md': page('', BLOCKS),
    'guide/b.svg': SVG,
  },
  headings: ['Colon {: #colon-id }', 'Class { .wide }', 'Later', 'Taken {#later}'],
  links: [
    ...['whole.md#setup-with-pip', 'whole.md#setup-with-uv', 'whole.md#noted', 'whole.md/#spot'],
    ...['whole.md#from-a-part', 'whole.md#in-a-note', 'whole.md#spot', 'whole.md#fn:a', 'whole.md#fnref:a'],
    ...[
      '../old.md',
      '../../old/',
      '../../older/',
      '![x](b.svg)',
      '![x](../b.svg)',
      '![x](c.svg)',
      '![x](of-theme.svg)',
      '../../part.md',
    ],
    ...['<a href="whole.md">x</a>', '<a href="../whole/">x</a>', '<img src="b.svg">', '<img src="../b.svg">'],
  ],
  environment: () => ({ PYTHONPATH: join(fromDebian('mkdocs-redirects'), 'usr/lib/python3/dist-packages') }),
  command: (out) => [fromConda('mkdocs=1.6', 'pymdown-extensions'), 'build', '--quiet', '--site-dir', out],
}

const withConfig = (text) => ({
  'mkdocs.yml': `site_name: x\nexclude_docs: notes.md\n${text}`,
  'part.md': '## From a part',
  'theme/guide/of-theme.svg': SVG,
})

export const mkdocs = {
  ...common,
  base: '/owl/',
  files: withConfig(`site_url: https://example.com/owl/
theme: { name: mkdocs, custom_dir: theme }
markdown_extensions: [attr_list, admonition, footnotes, pymdownx.snippets]
plugins:
  - redirects:
      redirect_maps: { old.md: guide/whole.md }`),
  from: { 'guide/from.md': 'guide/from/index.html', 'guide/index.md': 'guide/index.html' },
  builtHeadings: 'headings/index.html',
}

const withoutFolders = { from: { 'guide/from.md': 'guide/from.html' }, builtHeadings: 'headings.html' }

export const mkdocsWithUnicode = {
  ...common,
  ...withoutFolders,
  files: withConfig(`use_directory_urls: false
validation: { absolute_links: relative_to_docs }
markdown_extensions:
  - admonition
  - footnotes
  - pymdownx.snippets
  - toc: { separator: _, slugify: !!python/name:markdown.extensions.toc.slugify_unicode '' }`),
}

export const mkdocsWithPymdownx = {
  ...common,
  ...withoutFolders,
  files: withConfig(`use_directory_urls: !ENV [NOT_SET, false]
markdown_extensions:
  - admonition
  - extra
  - pymdownx.emoji
  - pymdownx.tabbed: { alternate_style: true, combine_header_slug: true, slugify: !!python/name:pymdownx.slugs.uslugify '' }
  - pymdownx.snippets
  - toc:
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }`),
}
