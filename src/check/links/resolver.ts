import { trimmed } from '../../core/link.js'
import type { Entry } from '../files/entry.js'
import { bestOf, type Lookup, lookUp, lookUpNames } from '../files/lookup.js'
import { FLAVORS } from '../flavors/registry.js'
import { markupOf, syntaxOf } from '../pages/page.js'
import type { Site } from '../site/site.js'
import type { Source } from '../site/sources.js'
import { type Address, addressOf, belowSite, isRelative } from './address.js'
import { faultOfPath } from './file-faults.js'
import { type Link, settled } from './link.js'

/** What the URL parser drops, or reads as `/`. */
const UNTIDY = /[\0- \\]/
/** A template's placeholder, which is filled in before the link is followed. */
const PLACEHOLDER = /\{\{|\{%|<%|<\?|\$\{/
/** What a repository has above its files, for links such as `../../issues`. */
const REPOSITORY_PAGES =
  /^(-|actions|blob|branches|commits?|compare|discussions|fork|graphs|issues|labels|milestones?|projects|pulls?|raw|releases|security|stargazers|tags|tree|wiki)$/
/** In the source of an app, what a bundler copies to the top of the site. */
const PUBLIC_FOLDERS = ['public', 'static']
const README = /^readme(\.(md|markdown|mdx|rst|adoc|txt))?$/i

export interface ResolverOptions {
  url: URL | undefined
  cleanUrls: boolean | undefined
}

function tidy(href: string, isServed: boolean): string {
  const bare = trimmed(href).replace(/^[\0- ]+|[\t\n\r]/g, '')
  return isServed ? bare.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/')) : bare
}

const isServed = ({ syntax }: Source): boolean => markupOf(syntax) !== undefined

/** Finds the file that a link leads to. Its fragment is left for later, when every file has been read. */
export class Resolver {
  constructor(
    readonly site: Site,
    readonly options: ResolverOptions,
  ) {}

  /** `base` is the address that the page's `<base>` gives. */
  resolve(href: string, source: Source, base?: URL): Link {
    const shortcode = href.startsWith('{{') ? this.#shortcodeAddress(href, source) : undefined
    const spelled = shortcode ?? (UNTIDY.test(href) ? tidy(href, isServed(source)) : href)
    const address = addressOf(spelled, base, this.options.url)
    if (!address) return settled(href, 'external')

    const find = (path: string): Lookup =>
      (shortcode && path ? this.site.routerOf(source.file)?.findPage(path, source.file) : undefined) ??
      this.#find(path, source)
    const { url } = this.options
    const isFromHost = url && !base && address.path.startsWith('/') && isRelative(spelled)
    const pathOnSite = isFromHost ? belowSite(address.path, url) : address.path
    const lookup = find(pathOnSite ?? address.path)

    if (pathOnSite === undefined && isServed(source)) return this.#besideSite(href, lookup)
    if (lookup.status === 'found') return this.#linkTo(lookup.entry, href, address, source)
    if (lookup.status === 'unchecked' || (!shortcode && PLACEHOLDER.test(href)))
      return settled(href, 'unchecked')
    if (lookup.status === 'above-root' && this.#leavesSite(lookup.names, source))
      return settled(href, 'external')
    const isSound = (path: string): boolean => find(path).status === 'found'
    return settled(href, faultOfPath({ href, path: address.path, source, isSound }, lookup))
  }

  #shortcodeAddress(href: string, { file, syntax }: Source): string | undefined {
    return syntax === 'markdown'
      ? FLAVORS[this.site.projects.of(file).flavor].shortcode?.addressOf(href)
      : undefined
  }

  #find(path: string, source: Source): Lookup {
    const { file, top } = source
    if (path === '') return { status: 'found', entry: file }
    const router = source.syntax === 'markdown' ? this.site.routerOf(file) : undefined
    if (router) return router.find(path, file)

    const lookup = lookUp(path.startsWith('/') ? top : (file.parent as Entry), path)
    if (lookup.status === 'found' && lookup.entry.kind === 'file' && path.endsWith('/'))
      return { status: 'missing', folder: lookup.entry.parent as Entry, names: [`${lookup.entry.name}/`] }
    if (!isServed(source)) return lookup
    const served = this.#asServed(lookup, source)
    if (served.status !== 'missing' || !path.startsWith('/') || !top.children.has('package.json'))
      return served
    const copied = PUBLIC_FOLDERS.flatMap((name) => top.children.get(name) ?? [])
    return bestOf([served, ...copied.map((folder) => lookUp(folder, path))])
  }

  /** What a web server makes of a path. */
  #asServed(lookup: Lookup, source: Source): Lookup {
    // A browser stops at the top of the host.
    if (lookup.status === 'above-root' && !this.#isBelowTop)
      return this.#asServed(lookUpNames(source.top, lookup.names), source)
    if (lookup.status === 'found' && lookup.entry.kind === 'folder') {
      const { entry } = lookup
      const index = bestOf([lookUpNames(entry, ['index.html']), lookUpNames(entry, ['index.htm'])])
      return index.status === 'missing' && entry.parent
        ? bestOf([index, ...this.#asClean(entry.parent, [entry.name], source)])
        : index
    }
    return lookup.status === 'missing'
      ? bestOf([lookup, ...this.#asClean(lookup.folder, lookup.names, source)])
      : lookup
  }

  #asClean(folder: Entry, names: string[], { file }: Source): Lookup[] {
    const page = names.length === 1 && folder.children.get(`${names[0]}.html`)
    if (!page) return []
    const isClean =
      this.options.cleanUrls ??
      this.site.projects.around(file).some(({ flavor }) => FLAVORS[flavor].hasCleanUrls)
    return isClean ? [{ status: 'found', entry: page }] : []
  }

  get #isBelowTop(): boolean {
    return (this.options.url?.pathname ?? '/') !== '/'
  }

  #leavesSite([first = '']: string[], source: Source): boolean {
    return isServed(source) || (source.syntax === 'markdown' && REPOSITORY_PAGES.test(first))
  }

  /** `/style.css` on a site at `/docs/` is another site's file, unless this one has it and the path was forgotten. */
  #besideSite(href: string, lookup: Lookup): Link {
    const { pathname } = this.options.url as URL
    if (lookup.status !== 'found' || !/^\/[^?#]/.test(href)) return settled(href, 'external')
    return settled(href, {
      code: 'MISSING_FILE',
      message: `${href.replace(/[?#].*/s, '')} is outside the site, which is under ${pathname}`,
      suggestion: pathname + href.slice(1),
    })
  }

  #linkTo(entry: Entry, href: string, { query, fragment }: Address, source: Source): Link {
    if (entry.kind === 'outside') return settled(href, 'unchecked')
    if (fragment === '') return settled(href, 'found')
    const isInRepository = source.syntax === 'markdown' && !this.site.routerOf(source.file)
    const view = !isInRepository ? 'page' : /[?&]plain=1(&|$)/.test(query) ? 'lines' : 'either'
    if (entry.kind === 'file') return { href, verdict: undefined, target: entry, fragment, view }

    // A repository shows a folder with its README.
    const readmes = [...entry.children.values()].filter(
      ({ name, kind }) => kind === 'file' && README.test(name),
    )
    const target = readmes.find(({ name }) => syntaxOf(name)) ?? readmes[0] ?? entry.at('index.md') ?? entry
    return fragment === 'readme' && target !== entry
      ? settled(href, 'found')
      : { href, verdict: undefined, target, fragment, view: 'page' }
  }
}
