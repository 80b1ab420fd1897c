import { posix } from 'node:path'
import { slug as githubSlug } from 'github-slugger'
import type { Flavor, Layout, Mount, PageSource } from '../flavor.js'
import { idsByRules, skippingTaken, withPictureText } from '../headings.js'
import { asFolder, asPrefix, basePath, settingsNamed, splitPath } from '../settings.js'

const EXPLICIT_ID = /(?:\{#[^{}]+\}|\{\/\*\s*#[^{}]*\*\/\}|<!--\s*#[^<>]*-->)$/
const NUMBER_PREFIX = /(?<=^|\/)(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])/g
const DOCS_OPTIONS = /\bdocs:\s*\{(?:(?!\b(?:blog|pages|theme):).)*/s
const DOCS_PLUGIN = /content-docs['"],\s*\{(?:(?!content-|presets:).)*/gs

function docsMount(options: string): Mount {
  const [folder = 'docs'] = settingsNamed('path', options)
  const [route = 'docs'] = settingsNamed('routeBasePath', options)
  return { folder, prefixes: [asPrefix(route)] }
}

function layout(config: string, folders: (path: string) => string[]): Layout {
  const docs = docsMount(DOCS_OPTIONS.exec(config)?.[0] ?? '')
  const [base] = docs.prefixes as [string]
  // Which version is served without its name is not known here, so each may be.
  const versions = folders('versioned_docs').map((name) => ({
    folder: `versioned_docs/${name}`,
    prefixes: [asPrefix(base + name.replace('version-', '')), base],
  }))
  if (versions.length > 0) docs.prefixes.push(`${base}next/`)
  const assets = settingsNamed('staticDirectories', config)
  return {
    mounts: [
      docs,
      ...versions,
      ...(config.match(DOCS_PLUGIN) ?? []).map(docsMount),
      { folder: 'src/pages', prefixes: ['/'] },
      { folder: 'blog', prefixes: ['/blog/'] },
    ],
    base: basePath('baseUrl', config),
    assets: assets.length > 0 ? assets : ['static'],
    generated: /^(?!.*\.mdx?$)(\/(blog|search|$)|.*\/(category|tags))(\/|$)/,
  }
}

function routes({ path, field }: PageSource): string[] {
  const source = splitPath(path)
  const { folder, name } = splitPath(path.replace(NUMBER_PREFIX, ''))
  const [slug] = field('slug')
  const isIndex = ['index', 'readme', posix.basename(source.folder).toLowerCase()].includes(
    source.name.toLowerCase(),
  )
  if (isIndex && !slug) return asFolder(folder)
  const route = posix
    .join(slug?.startsWith('/') ? '/' : `/${folder}`, slug ?? field('id')[0] ?? name)
    .slice(1)
  return [route, ...asFolder(route)]
}

export const docusaurus: Flavor = {
  configs: ['js', 'ts', 'mjs', 'cjs', 'mts'].map((extension) => `docusaurus.config.${extension}`),
  generator: {
    layout,
    routes,
    searchesMount: true,
    projectAlias: '@site/',
    pageExtensions: /\.(mdx?|[jt]sx?)$/,
  },
  prepare: withPictureText,
  isMdx: true,
  idFor: (fragment) => fragment.replace(/^user-content-(?=fn)/, ''),
  hasCleanUrls: true,
  includes: /^import\s.*\.mdx?['"]/m,
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: EXPLICIT_ID,
      slug: (text) => githubSlug(text),
      numbering: skippingTaken,
    }),
}
