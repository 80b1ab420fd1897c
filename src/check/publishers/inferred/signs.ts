// What shows that Markdown is built into a site by a generator that is not known.
import { type Page, unpack } from '../../formats/page.js'
import type { Entry } from '../../workspace/entry.js'
import { mayHaveFrontMatter, readSettings } from '../../workspace/read.js'
import type { SourceFile } from '../../workspace/sources.js'
import { findFile } from '../hosts/files.js'

/** The configurations of frameworks, whose projects may also hold Markdown that is no page. */
const OF_A_FRAMEWORK =
  /^(next|astro|nuxt|svelte|vocs|rspress|contentlayer|source|velite|react-router|remix|gridsome)\.config\.[cm]?[jt]s$|^gatsby-config\.|^\.dumirc\./
const OF_A_GENERATOR =
  /^(\.?eleventy(\.config)?\.[cm]?js|\.vuepress|\.gitbook(\.yaml)?|book\.json|_sidebar\.md|mint\.json|docfx\.json|_quarto\.yml|_toc\.yml|myst\.yml|retype\.yml|zensical\.toml|zola\.toml|make\.jl|writerside\.cfg|project\.ihp|\.obsidian|pelicanconf\.py|\.openpublishing\.publish\.config\.json)$/
/** Names that other tools use too, each with what only the generator's file says. */
const TOLD_BY_TEXT = new Map([
  ['docs.json', /mintlify|"navigation"/],
  ['_config.ts', /\blume\b/],
  ['_config.yml', /^(source_dir|new_post_name):|hexo/m],
  ['config.toml', /^base_url\b/m],
  ['mix.exs', /\bextras\b/],
])
/** Where frameworks keep the pages that are programs. */
export const OF_PROGRAMS = ['app', 'pages', 'app/pages', 'src/app', 'src/pages', 'src/routes']
/** From the top of a site, or to a name that has no extension or that of a built page. */
const ADDRESS = /^(?![a-z][\w+.-]*:|\/\/|[#?{])(\/|([^?#]*\/)?([^/.?#]+|[^/?#]*\.html)\/?([?#]|$))/i
const WITH_FRAGMENT = /(?:^|\0)([^\0:#]*)#([^\0%]+)(?=\0)/g
const MANUAL = /^(docs?|documentation|content|guides?|manual|handbook|pages|site|website|www)$/i
const LOCAL = /^(?![a-z][\w+.-]*:|\/\/)[^#?{]/i

/** The folder in which such a site is configured, or else the root. */
export interface SiteFolder {
  folder: Entry
  /** The name of its configuration. */
  sign: string | undefined
  /** Whether all of its Markdown is likely to be pages. */
  isAllPages: boolean
}

export const isDocsify = (sign = ''): boolean => sign === '_sidebar.md' || sign === 'index.html'

export const pathOf = (href: string): string => href.replace(/[?#].*/s, '')

export const localPaths = (hrefs: string[]): string[] => hrefs.filter((href) => LOCAL.test(href)).map(pathOf)

export const isAddress = (href: string): boolean => ADDRESS.test(href)

export function usesHexo({ children }: Entry): boolean {
  const manifest = children.get('package.json')
  return manifest !== undefined && readSettings(manifest).includes('"hexo":')
}

function isSign(file: Entry, folder: Entry): boolean {
  const { name } = file
  if (OF_A_FRAMEWORK.test(name) || OF_A_GENERATOR.test(name)) return true
  if (name === '_config.yml' && usesHexo(folder)) return true
  const isShell = name === 'index.html' && folder.children.has('README.md')
  return (
    (isShell ? /docsify/ : name.endsWith('.tree') ? /<instance-profile/ : TOLD_BY_TEXT.get(name))?.test(
      readSettings(file),
    ) === true
  )
}

/** Finds the scope of each folder once. */
export function scopeFinder(): (folder: Entry) => SiteFolder {
  const scopes = new Map<Entry, SiteFolder>()
  return function scopeOf(folder): SiteFolder {
    let scope = scopes.get(folder)
    if (!scope) {
      const sign = [...folder.children.values()].find((file) => isSign(file, folder))?.name
      const isAllPages = sign !== undefined && !OF_A_FRAMEWORK.test(sign)
      scope = sign || !folder.parent ? { folder, sign, isAllPages } : scopeOf(folder.parent)
      scopes.set(folder, scope)
    }
    return scope
  }
}

/** Whether a page has a link that is spelled as an address, and that leads nowhere in the repository. */
export const hasStrayAddress = (source: SourceFile, { hrefs }: Page): boolean =>
  unpack(hrefs).some((href) => ADDRESS.test(href) && findFile(pathOf(href), source).status !== 'found')

export const isInManual = ({ ancestors }: Entry): boolean => ancestors.some(({ name }) => MANUAL.test(name))

/**
 * Tells whether a page has a fragment that GitHub's ids do not answer, and is one that a generator may build. Outside a
 * manual, only links within the page are tried.
 */
export function strayFragmentFinder(pages: Map<Entry, Page>): (source: SourceFile) => boolean {
  const ids = new Map<Page, Set<string>>()
  function lacks(file: Entry, id: string): boolean {
    const page = pages.get(file)
    if (page && !ids.has(page)) ids.set(page, new Set(unpack(page.ids)))
    return page !== undefined && !ids.get(page)?.has(id)
  }
  return (source) => {
    const { file } = source
    const hrefs = pages.get(file)?.hrefs ?? ''
    const isManual = isInManual(file)
    for (const [, path = '', id = ''] of hrefs.matchAll(WITH_FRAGMENT)) {
      const target = path === '' ? file : isManual && file.parent?.at(path)
      if (target && lacks(target, id) && lacks(target, id.toLowerCase()))
        return isManual || mayHaveFrontMatter(file)
    }
    return false
  }
}
