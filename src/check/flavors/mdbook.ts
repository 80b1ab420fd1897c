import type { Flavor, Layout, PageSource } from './flavor.js'
import { ATTRIBUTE_LIST, counting, idsByRules } from './headings.js'
import { asFolder, settingsNamed, splitPath } from './settings.js'

const slug = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[^\p{Alphabetic}\p{N}_\s-]/gu, '')
    .replace(/\s/g, '-')

function layout(config: string): Layout {
  const [folder = 'src'] = settingsNamed('src', config)
  return { mounts: [{ folder, prefixes: ['/'] }], assets: [folder], generated: /^\/((print|index)\.html)?$/ }
}

function routes({ path }: PageSource): string[] {
  const { folder, name } = splitPath(path)
  return /^(readme|index)$/i.test(name) ? [...asFolder(folder), `${folder}index.md`] : [`${path}.html`]
}

export const mdbook: Flavor = {
  configs: ['book.toml'],
  generator: { layout, routes },
  includes: /\{\{\s*#include\s/,
  headingIds: (headings) => idsByRules(headings, { attributes: ATTRIBUTE_LIST, slug, numbering: counting }),
}
