import type { Flavor, Layout, PageSource } from '../flavor.js'
import {
  ATTRIBUTE_LIST,
  attributeIds,
  footnoteAsGithubs,
  idsByRules,
  type Numbering,
  withoutEmojiCodes,
} from '../headings.js'
import { asFolder, basePath, settingsNamed, splitPath } from '../settings.js'

const TOC_SLUGIFY = /- toc:(?:(?!\n\s*- ).)*pymdownx\.slugs/s

const asciiSlug = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\w\t-\r -]/g, '')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '-')

/** What `pymdownx.slugs` gives, as Material for MkDocs advises. */
const unicodeSlug = (text: string): string =>
  text
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-')

/** `_1`, and after `_N` comes `_N+1`. Each taken id notes how far the search from it has come. */
const numbering: Numbering = (slug, taken) => {
  const [, stem = slug, digits = '0'] = /^(.*)_(\d{1,9})$/.exec(slug) ?? []
  let count = taken.get(slug) || Number(digits)
  let id = slug
  while (id === '' || taken.has(id)) id = `${stem}_${++count}`
  taken.set(id, 0)
  if (id !== slug) taken.set(slug, count)
  return id
}

function layout(config: string): Layout {
  const [folder = 'docs'] = settingsNamed('docs_dir', config)
  const makesPages = /^\s*- (material\/)?(gen-files|redirects|i18n|monorepo|api-autonav)\b/m.test(config)
  return {
    mounts: [{ folder, prefixes: ['/'] }],
    base: basePath('site_url', config),
    assets: [folder],
    generated: makesPages ? /^\/(reference|api)\// : undefined,
  }
}

function routes({ path }: PageSource, config: string): string[] {
  const { folder, name } = splitPath(path)
  if (name === 'index' || name === 'README') return asFolder(folder)
  return /^(false|no)$/i.test(settingsNamed('use_directory_urls', config)[0] ?? '')
    ? [`${path}.html`]
    : asFolder(path)
}

export const mkdocs: Flavor = {
  configs: ['mkdocs.yml', 'mkdocs.yaml'],
  generator: { layout, routes, keepsToMount: true },
  // What follows an admonition, a tab or a definition is indented prose, as it is in a list's item.
  prepare: (text) => text.replace(/^([ \t]*)(?:!!! |\?\?\?[ +]|===[ +!](?= ?")|: {3})/gm, '$1-   '),
  otherIds: attributeIds,
  idFor: footnoteAsGithubs,
  includes: /^[ \t]*(-+8<-+|::: \w|\{%-?\s*include|\{!)/m,
  headingIds(headings, config) {
    const slug = TOC_SLUGIFY.test(config) ? unicodeSlug : asciiSlug
    return idsByRules(headings, {
      attributes: ATTRIBUTE_LIST,
      slug: (text, source) =>
        slug(config.includes('pymdownx.emoji') ? withoutEmojiCodes(text, source) : text),
      numbering,
      reservesExplicit: 'from-start',
    })
  },
}
