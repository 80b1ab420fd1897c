// What shows that Markdown is built into a site by a generator that is not known.
import { type Page, unpack } from '../../formats/page.js'
import type { Entry } from '../../workspace/entry.js'
import type { SourceFile } from '../../workspace/sources.js'
import { findFile } from '../hosts/files.js'

/** The configurations of frameworks, whose projects may also hold Markdown that is no page. */
const OF_A_FRAMEWORK =
  /^(next|astro|nuxt|svelte|vocs|rspress|contentlayer|source)\.config\.[cm]?[jt]s$|^gatsby-config\./
const OF_A_GENERATOR =
  /^(\.?eleventy(\.config)?\.[cm]?js|\.vuepress|\.gitbook\.yaml|_sidebar\.md|mint\.json|docfx\.json|_quarto\.yml|_toc\.yml|myst\.yml|retype\.yml|zensical\.toml|make\.jl|pelicanconf\.py|\.openpublishing\.publish\.config\.json)$/
/** From the top of a site, or to a name that has no extension or that of a built page. */
const ADDRESS = /^(?![a-z][\w+.-]*:|\/\/|[#?{])(\/|([^?#]*\/)?([^/.?#]+|[^/?#]*\.html)\/?([?#]|$))/i
const LOCAL = /^(?![a-z][\w+.-]*:|\/\/)[^#?{]/i

/** The folder in which such a site is configured, or else the root. */
export interface SiteFolder {
  folder: Entry
  /** The name of its configuration. */
  sign: string | undefined
  /** Whether all of its Markdown is likely to be pages. */
  isAllPages: boolean
}

export const pathOf = (href: string): string => href.replace(/[?#].*/s, '')

export const localPaths = (hrefs: string[]): string[] => hrefs.filter((href) => LOCAL.test(href)).map(pathOf)

export const isAddress = (href: string): boolean => ADDRESS.test(href)

/** Finds the scope of each folder once. */
export function scopeFinder(): (folder: Entry) => SiteFolder {
  const scopes = new Map<Entry, SiteFolder>()
  return function scopeOf(folder): SiteFolder {
    let scope = scopes.get(folder)
    if (!scope) {
      const sign = [...folder.children.keys()].find(
        (name) => OF_A_FRAMEWORK.test(name) || OF_A_GENERATOR.test(name),
      )
      const isAllPages = sign !== undefined && OF_A_GENERATOR.test(sign)
      scope = sign || !folder.parent ? { folder, sign, isAllPages } : scopeOf(folder.parent)
      scopes.set(folder, scope)
    }
    return scope
  }
}

/** Whether a page has a link that is spelled as an address, and that leads nowhere in the repository. */
export const hasStrayAddress = (source: SourceFile, { hrefs }: Page): boolean =>
  unpack(hrefs).some((href) => ADDRESS.test(href) && findFile(pathOf(href), source).status !== 'found')
