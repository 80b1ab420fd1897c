import { once } from '../../../documents/once.js'
import { groupBy } from '../../group-by.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup } from '../../workspace/lookup.js'
import { readSettings } from '../../workspace/read.js'
import type { FrontMatterReader } from '../settings/files.js'
import { namesFile, resolveAddress, splitPath } from '../site/addresses.js'
import { lettersOf } from '../site/plugins.js'
import type { Sitemap } from '../site/sitemap.js'
import { NOT_KNOWN } from './ids.js'
import { inLanguageOf, translationsOf } from './languages.js'
import { type InferredRoute, isPageFile, nameOf } from './routes.js'
import type { SiteFolder } from './signs.js'
import { sitemapOf } from './sitemap.js'
import { isSlipOf } from './slips.js'
import { hasOtherSource, isSlipIn } from './sources.js'
import type { Study } from './study.js'
import { trustFrom } from './trust.js'

export const UNKNOWN: Lookup = { status: 'unchecked', reason: NOT_KNOWN }
export const OTHER_SOURCE: Lookup = {
  status: 'unchecked',
  reason: 'The page may be built from a file that is not read',
}
export const SECTION: Lookup = { status: 'unchecked', reason: 'The generator may make a page for the folder' }
const BY_TITLE: Lookup = {
  status: 'unchecked',
  reason: "The generator may make the address from a page's title",
}
/** Files that a build writes more often than it copies them. */
const OFTEN_WRITTEN = /\.(xml|rss|atom|json|txt|css|m?js)$/
const TITLE = /^(?:title|id|name|uid) *[:=](.*)|^# (.*)/gm
/** So many relative links that lead somewhere only from the top show that all start there. */
const FEWEST_FROM_TOP = 5

const stepsIn = (address: string) => splitPath(address.replace(/(\/index)?\.(html|mdx?)$|\/$/, ''))

/** Tells what an address reaches by the routes of a site, and how far those can be trusted. */
export class Router {
  /** With those of translations. */
  readonly routes: InferredRoute[]
  /** Whether relative links start at the top of the site, as they do under `<base href="/">`. */
  readonly startsAtTop: () => boolean
  readonly #translations: InferredRoute[]
  readonly #sitemap: () => Sitemap
  readonly #trust: () => (address: string) => boolean
  /** The pages, by the folder of their address. */
  readonly #folders: () => Map<string, { name: string; file: Entry }[]>
  readonly #titles = new Map<string, Set<string>>()

  constructor(scope: SiteFolder, study: Study, frontMatter: FrontMatterReader) {
    this.#translations = study.routes.flatMap(translationsOf)
    this.routes = [...study.routes, ...this.#translations]
    this.#sitemap = once(() => sitemapOf(scope, this.routes, frontMatter))
    this.#folders = once(() =>
      groupBy(
        study.files
          .filter(isPageFile)
          .flatMap((file) => this.addressesOf(file).map((address) => ({ ...stepsIn(address), file }))),
        ({ folder }) => folder,
      ),
    )
    this.#trust = once(() =>
      trustFrom(
        study.addresses
          .filter((address) => this.#sitemap().isAmongSources(address))
          .map((address) => ({ address, isFound: this.#inSitemap(address).status !== 'missing' }))
          .filter(({ address, isFound }) => isFound || !this.#isSlip(address)),
      ),
    )
    this.startsAtTop = once(() => {
      const found = study.strays.filter((path) => path.includes('/') && isThere(this.#inSitemap(`/${path}`)))
      return new Set(found).size >= FEWEST_FROM_TOP && found.length * 4 > study.strays.length
    })
  }

  /** Whether the user gave a route for an address. */
  isGiven(address: string): boolean {
    return this.routes.some(({ prefix, isGiven }) => isGiven && `${address}/`.startsWith(prefix))
  }

  addressesOf(file: Entry): string[] {
    return this.#sitemap().addressesOf(file)
  }

  /** For a path that starts with `/`, in the language of the page that links. */
  fromTop(path: string, from: Entry): Lookup {
    const { address } = resolveAddress(path, '/')
    const translated = inLanguageOf(from, address, this.#translations)
    const lookup = translated === undefined ? undefined : this.#inSitemap(translated)
    return lookup && isThere(lookup) ? lookup : this.at(address)
  }

  at(address: string): Lookup {
    const lookup = this.#inSitemap(address)
    if (isThere(lookup) || lookup.status === 'unchecked' || this.isGiven(address)) return lookup
    // What rests on an inferred route is reported, and never mended.
    if (lookup.status === 'wrong-case') return { ...lookup, isOnlyMatch: false }
    const isServed = namesFile(address)
      ? !OFTEN_WRITTEN.test(address)
      : this.routes.some(({ prefix, hasPages }) => hasPages && `${address}/`.startsWith(prefix))
    if (!isServed) return UNKNOWN
    const { folder, name } = stepsIn(address)
    if (this.#folders().has(`${folder}${name}/`)) return SECTION
    if (!namesFile(address) && hasOtherSource(lookup)) return OTHER_SOURCE
    if (this.#titlesIn(folder).has(lettersOf(name))) return BY_TITLE
    const isTrusted =
      this.#isSlip(address) || (this.#sitemap().isAmongSources(address) && this.#trust()(address))
    return isTrusted ? lookup : UNKNOWN
  }

  #inSitemap(address: string): Lookup {
    const sitemap = this.#sitemap()
    return bestOf([sitemap.at(address.replace(/(\/index)?\.(html|mdx?)$/, '')), sitemap.at(address)])
  }

  #isSlip(address: string): boolean {
    if (namesFile(address)) return isSlipIn(this.#inSitemap(address))
    const { folder, name } = stepsIn(address)
    const beside = this.#folders().get(folder) ?? []
    return isSlipOf(
      nameOf(name),
      beside.map((page) => nameOf(page.name)),
    )
  }

  #titlesIn(folder: string): Set<string> {
    const titlesOf = (file: Entry) =>
      Array.from(readSettings(file).matchAll(TITLE), ([, value, heading]) =>
        lettersOf(value ?? heading ?? ''),
      )
    const titles =
      this.#titles.get(folder) ??
      new Set(
        this.#folders()
          .get(folder)
          ?.flatMap(({ file }) => titlesOf(file).slice(0, 2)),
      )
    this.#titles.set(folder, titles)
    return titles
  }
}
