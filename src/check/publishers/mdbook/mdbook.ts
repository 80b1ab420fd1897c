import type { Flavor, Layout, PageSource } from '../flavor.js'
import {
  ATTRIBUTE_LIST,
  counting,
  type HeadingRules,
  idsByRules,
  skippingTaken,
  withDashes,
} from '../headings.js'
import { asFolder, settingsNamed, splitPath } from '../settings.js'

const kept = (text: string): string =>
  text
    .trim()
    .replace(/[^\p{Alphabetic}\p{N}_\s-]/gu, '')
    .replace(/\s/g, '-')

/** A book does not say which version builds it, so the ids of both count. */
const VERSIONS: Record<string, HeadingRules> = {
  '0.5': { slug: (text, source) => kept(withDashes(text, source).toLowerCase()), numbering: skippingTaken },
  '0.4': {
    slug: (text) => kept(text).replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    numbering: counting,
  },
}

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
  generator: { layout, routes, keepsToMount: true },
  idFor: (fragment) => fragment.replace(/^footnote-/, 'fn-'),
  includes: /\{\{\s*#include\s/,
  headingIds: (headings) =>
    Object.values(VERSIONS).flatMap((rules) =>
      idsByRules(headings, { ...rules, attributes: ATTRIBUTE_LIST }),
    ),
}
