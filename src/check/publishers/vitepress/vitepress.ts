import type { Flavor, Layout, PageSource } from '../flavor.js'
import {
  ATTRIBUTE_LIST,
  attributeIds,
  idsByRules,
  inHeadingLines,
  skippingTaken,
  withoutEmojiCodes,
} from '../headings.js'
import { asFolder, settingsNamed, splitPath } from '../settings.js'

const slug = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\0-\x1f]/g, '')
    .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
    .replace(/^-|-$/g, '')
    .replace(/^\d/, '_$&')
    .toLowerCase()

function layout(config: string): Layout {
  const [folder = '.'] = settingsNamed('srcDir', config)
  return {
    mounts: [{ folder, prefixes: ['/'] }],
    assets: [`${folder}/public`],
    // Rewrites may move any page.
    generated: /\brewrites\b/.test(config) ? /\/[^.]*(\.html|\.md)?$/ : undefined,
  }
}

function routes({ path }: PageSource): string[] {
  const { folder, name } = splitPath(path)
  return [...(name === 'index' ? asFolder(folder) : []), path, `${path}.html`]
}

export const vitepress: Flavor = {
  configs: [
    ...['ts', 'mts', 'js', 'mjs'].flatMap((extension) => [
      `.vitepress/config.${extension}`,
      `.vitepress/config/index.${extension}`,
    ]),
    '.vitepress',
  ],
  generator: { layout, routes },
  // An entity goes into an id by its name.
  prepare: (text) => inHeadingLines(text, (line) => line.replace(/&(#?\w+);/g, ',$1,')),
  hasCleanUrls: true,
  otherIds: attributeIds,
  includes: /<!--\s*@include:/,
  idFor: slug,
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: ATTRIBUTE_LIST,
      slug: (text, source) => slug(withoutEmojiCodes(text, source)),
      numbering: skippingTaken,
      reservesExplicit: 'once-seen',
    }),
}
