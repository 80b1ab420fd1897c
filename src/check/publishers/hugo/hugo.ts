import { posix } from 'node:path'
import type { Flavor, Layout, PageSource } from '../flavor.js'
import {
  ATTRIBUTE_LIST,
  attributeIds,
  footnoteAsGithubs,
  idsByRules,
  skippingTaken,
  withDashes,
  withPictureText,
} from '../headings.js'
import { asFolder, asPrefix, basePath, settingsNamed, splitPath } from '../settings.js'

const REF = /\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?["`]?([^\s"`>%]+)["`]?[^{}\n]{0,200}?[>%]\}\}(#[^\s)"]*)?/
const CONTENT_MOUNT = /\bsource\b.*(?=\s+target\s*[:=]\s*["']?content\b)/g
const LANGUAGE = /\.[a-z]{2}(-[a-z]{2})?$/i

const slug = (text: string, source: string): string =>
  withDashes(text, source)
    .trim()
    .replace(/[^\p{L}\p{Nd}_ -]/gu, '')
    .replaceAll(' ', '-')
    .toLowerCase() || 'heading'

/** Definition terms may get ids too. They are numbered with the headings, so each may be a repeat. */
function termIds(prose: string, config: string): string[] {
  if (settingsNamed('autoDefinitionTermID', config)[0] !== 'true') return []
  return (prose.match(/^.+(?=\r?\n: )/gm) ?? []).flatMap((term) => [
    slug(term, term),
    `${slug(term, term)}-1`,
  ])
}

function layout(config: string, folders: (path: string) => string[]): Layout {
  const mounted = (config.match(CONTENT_MOUNT) ?? []).flatMap((mount) => settingsNamed('source', mount))
  const contents = [...settingsNamed('contentDir', config), ...mounted]
  const assets = settingsNamed('staticDir', config)
  const mounts = (contents.length > 0 ? contents : ['content']).map((folder, index) => {
    // Each language has a folder, and the first is served at the root.
    const language = asPrefix(posix.basename(folder))
    return { folder, prefixes: index > 0 ? [language] : contents.length > 1 ? ['/', language] : ['/'] }
  })
  // The home page and each top folder get a list, with or without an `_index.md`.
  const sections = mounts.flatMap(({ folder }) => folders(folder)).map((name) => name.replace(/\W/g, '.'))
  const lists = `^/((${sections.join('|')})/?)?$|^/(tags|categories)(/|$)|\\.xml$`
  return {
    mounts,
    base: basePath('baseURL', config),
    assets: [...assets, 'static', 'assets', ...folders('themes').map((theme) => `themes/${theme}/static`)],
    // Permalinks may move any page.
    generated: new RegExp(/\bpermalinks\b/.test(config) ? `${lists}|/[^.]*$` : lists),
  }
}

function routes({ path, field }: PageSource): string[] {
  const source = path.replace(LANGUAGE, '').replace(/(^|\/)_?index$/, '')
  const { folder, name } = splitPath(source)
  const [url] = field('url')
  const own = (folder + (field('slug')[0] ?? name)).toLowerCase().replaceAll(' ', '-')
  const aliases = field('aliases').map((alias) => (alias.startsWith('/') ? alias : folder + alias))
  return [url ? url.replace(/^\/?/, '/') : own, ...aliases].flatMap(asFolder)
}

export const hugo: Flavor = {
  configs: ['hugo', 'config/_default/hugo', 'config/_default/config', 'config'].flatMap((name) =>
    ['toml', 'yaml', 'yml', 'json'].map((extension) => `${name}.${extension}`),
  ),
  recognizes: (name, config, folders) =>
    !name.startsWith('config.') || (folders.includes('content') && !config.includes('base_url')),
  generator: { layout, routes, searchesMount: true, sourceEndings: ['.md', '/index.md', '/_index.md'] },
  prepare: withPictureText,
  otherIds: (prose, config) => attributeIds(prose).concat(termIds(prose, config)),
  idFor: footnoteAsGithubs,
  includes: /\{\{[<%]\s*(include|readfile)/i,
  shortcode: { pattern: new RegExp(REF, 'g'), addressOf: (link) => REF.exec(link)?.slice(1).join('') },
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: ATTRIBUTE_LIST,
      slug,
      numbering: skippingTaken,
      reservesExplicit: 'once-seen',
    }),
}
