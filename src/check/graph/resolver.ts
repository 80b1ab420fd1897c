import { trimmed } from '../../core/link.js'
import { markupOf } from '../formats/page.js'
import type { Router } from '../publishers/generator.js'
import { FLAVORS } from '../publishers/registry.js'
import { isRepositoryPage, readmeOf, viewFor } from '../publishers/repository.js'
import { served, type WebServer } from '../publishers/web-server.js'
import { faultOfPath } from '../rules/file-faults.js'
import type { Entry } from '../workspace/entry.js'
import { type Lookup, lookUp } from '../workspace/lookup.js'
import type { Source } from '../workspace/sources.js'
import { type Address, addressOf, belowSite, isRelative } from './address.js'
import { type Link, settled, type Verdict } from './link.js'
import type { Site } from './site.js'

/** What the URL parser drops, or reads as `/`. */
const UNTIDY = /[\0- \\]/
/** A template's placeholder, which is filled in before the link is followed. */
const PLACEHOLDER = /\{\{|\{%|<%|<\?|\$\{/

export interface ResolverOptions {
  url: URL | undefined
  cleanUrls: boolean | undefined
}

const isServed = ({ syntax }: Source): boolean => markupOf(syntax) !== undefined

function tidy(href: string, source: Source): string {
  const bare = trimmed(href).replace(/^[\0- ]+|[\t\n\r]/g, '')
  return isServed(source) ? bare.replace(/^[^?#]*/, (path) => path.replaceAll('\\', '/')) : bare
}

/** `/style.css` on a site at `/docs/` is another site's file, unless this one has it and the path was forgotten. */
function besideSite(href: string, lookup: Lookup, { pathname }: URL): Verdict {
  if (lookup.status !== 'found' || !/^\/[^?#]/.test(href)) return 'external'
  return {
    code: 'MISSING_FILE',
    message: `${href.replace(/[?#].*/s, '')} is outside the site, which is under ${pathname}`,
    suggestion: pathname + href.slice(1),
  }
}

/** Finds the file that a link leads to. Its fragment is left for later, when every file has been read. */
export class Resolver {
  readonly #site: Site
  readonly #url: URL | undefined
  readonly #server: WebServer
  /** Many links of a folder's pages differ only in their fragment. */
  #paths = { folder: undefined as Entry | undefined, lookups: new Map<string, Lookup>() }

  constructor(site: Site, { url, cleanUrls }: ResolverOptions) {
    this.#site = site
    this.#url = url
    this.#server = {
      isAtTop: (url?.pathname ?? '/') === '/',
      hasCleanUrls: (page) =>
        cleanUrls ?? site.projects.around(page).some(({ flavor }) => FLAVORS[flavor].hasCleanUrls),
    }
  }

  /** `base` is the address that the page's `<base>` gives. */
  resolve(href: string, source: Source, base?: URL): Link {
    const shortcode = href.startsWith('{{') ? this.#shortcodeAddress(href, source) : undefined
    const spelled = shortcode ?? (UNTIDY.test(href) ? tidy(href, source) : href)
    const address = addressOf(spelled, base, this.#url)
    if (!address) return settled(href, 'external')

    const find = (path: string): Lookup => this.#find(path, source, shortcode !== undefined)
    const url = this.#url
    const isFromHost = url && !base && address.path.startsWith('/') && isRelative(spelled)
    const pathOnSite = isFromHost ? belowSite(address.path, url) : address.path
    const lookup = find(pathOnSite ?? address.path)

    if (url && pathOnSite === undefined && isServed(source))
      return settled(href, besideSite(href, lookup, url))
    if (lookup.status === 'found') return this.#linkTo(lookup.entry, href, address, source)
    if (lookup.status === 'unchecked' || (!shortcode && PLACEHOLDER.test(href)))
      return settled(href, 'unchecked')
    if (lookup.status === 'above-root' && (isServed(source) || isRepositoryPage(lookup.names)))
      return settled(href, 'external')
    const isSound = (path: string): boolean => find(path).status === 'found'
    const isRouted = this.#routerOf(source) !== undefined
    return settled(href, faultOfPath({ href, path: address.path, source, isRouted, isSound }, lookup))
  }

  #routerOf({ file, syntax }: Source): Router | undefined {
    return syntax === 'markdown' ? this.#site.routerOf(file) : undefined
  }

  #shortcodeAddress(href: string, { file, syntax }: Source): string | undefined {
    if (syntax !== 'markdown') return undefined
    return FLAVORS[this.#site.projects.of(file).flavor].shortcode?.addressOf(href)
  }

  #find(path: string, source: Source, isShortcode: boolean): Lookup {
    const { file } = source
    if (path === '') return { status: 'found', entry: file }
    const router = this.#routerOf(source)
    if (router) return isShortcode ? router.findPage(path, file) : router.find(path, file)
    if (!isServed(source)) return this.#findFile(path, source)

    if (this.#paths.folder !== file.parent) this.#paths = { folder: file.parent, lookups: new Map() }
    let lookup = this.#paths.lookups.get(path)
    if (!lookup) {
      lookup = this.#findFile(path, source)
      this.#paths.lookups.set(path, lookup)
    }
    return lookup
  }

  #findFile(path: string, source: Source): Lookup {
    const { file, top } = source
    const lookup = lookUp(path.startsWith('/') ? top : (file.parent as Entry), path)
    if (lookup.status === 'found' && lookup.entry.kind === 'file' && path.endsWith('/'))
      return { status: 'missing', folder: lookup.entry.parent as Entry, names: [`${lookup.entry.name}/`] }
    return isServed(source) ? served(lookup, path, source, this.#server) : lookup
  }

  #linkTo(entry: Entry, href: string, { query, fragment }: Address, source: Source): Link {
    if (entry.kind === 'outside') return settled(href, 'unchecked')
    if (fragment === '') return settled(href, 'found')
    const readme = entry.kind === 'folder' ? readmeOf(entry) : undefined
    const isRepositoryFile = source.syntax === 'markdown' && !readme && !this.#site.routerOf(source.file)
    // GitHub gives this id to the README that it shows below a folder.
    if (fragment === 'readme' && (readme || (isRepositoryFile && entry === readmeOf(entry.parent ?? entry))))
      return settled(href, 'found')
    const view = isRepositoryFile ? viewFor(query) : 'page'
    return { href, verdict: undefined, target: readme ?? entry, fragment, view }
  }
}
