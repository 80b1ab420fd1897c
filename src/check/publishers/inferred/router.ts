import { once } from '../../../documents/once.js'
import { groupBy } from '../../group-by.js'
import { lettersOf } from '../../words.js'
import type { Entry } from '../../workspace/entry.js'
import { onceForEach } from '../../workspace/facts.js'
import { bestOf, isThere, type Lookup } from '../../workspace/lookup.js'
import type { FrontMatterReader } from '../settings/files.js'
import { isMarkdown, namesFile, resolveAddress, splitPath } from '../site/addresses.js'
import type { Sitemap } from '../site/sitemap.js'
import { isSlipOf } from '../site/slips.js'
import { NOT_KNOWN } from './ids.js'
import { inLanguageOf, translationsOf } from './languages.js'
import type { InferredRoute } from './route.js'
import { isPageFile, nameOf, stepsOfPage } from './routes.js'
import type { SiteFolder } from './signs.js'
import { sitemapOf } from './sitemap.js'
import { hasOtherSource, isSlipIn, titlesOf } from './sources.js'
import type { Study } from './study.js'
import { trustFrom } from './trust.js'

export const UNKNOWN: Lookup = { status: 'unchecked', reason: NOT_KNOWN }
export const OTHER_SOURCE: Lookup = {
  status: 'unchecked',
  reason: 'The page may be built from a file that is not read',
}
export const SECTION: Lookup = { status: 'unchecked', reason: 'The generator may make a page for the folder' }
const FALLS_BACK: Lookup = {
  status: 'unchecked',
  reason: 'The site may show the page of its main language or version',
}
const ELSEWHERE: Lookup = { status: 'unchecked', reason: 'The site may serve the target from another folder' }
const IN_ANY_CASE: Lookup = { status: 'unchecked', reason: 'Netlify may serve the file in any case' }
export const BY_TITLE: Lookup = {
  status: 'unchecked',
  reason: "The generator may make the address from a page's title, or respell its name",
}
const WRITTEN: Lookup = {
  status: 'unchecked',
  reason: 'A build often writes such a file. Check the built site',
}
/** Files that a build writes more often than it copies them. */
const OFTEN_WRITTEN = /\.(xml|rss|atom|json|txt|css|m?js)$/
/** So many relative links that lead somewhere only from the top show that all start there. */
const FEWEST_FROM_TOP = 5

const stepsIn = (address: string) => splitPath(address.replace(/(\/index)?\.(html|mdx?)$|\/$/, ''))

/** A page, and the last step of its address. */
interface Named {
  name: string
  file: Entry
}

const titlesAmong = onceForEach((pages: Named[]) => titlesOf(pages.map(({ file }) => file)))
const namesAmong = onceForEach((pages: Named[]) => pages.map(({ name }) => nameOf(name)))

/** Tells what an address reaches by the routes of a site, and how far those can be trusted. */
export class Router {
  /** With those of translations. */
  readonly routes: InferredRoute[]
  /** Whether relative links start at the top of the site, as they do under `<base href="/">`. */
  readonly startsAtTop: () => boolean
  readonly #translations: InferredRoute[]
  readonly #sitemap: () => Sitemap
  readonly #trust: () => (address: string) => boolean
  /** The starts of addresses under which several missing pages are those of the main language or version. */
  readonly #fallsBack: () => Set<string>
  /** The pages, by the folder of their address. */
  readonly #folders: () => Map<string, Named[]>
  /** The paths of the files that are no Markdown, by their last step. Those of pages are spelled as addresses. */
  readonly #others: () => Map<string, string[]>

  constructor(scope: SiteFolder, study: Study, frontMatter: FrontMatterReader) {
    this.#translations = study.routes.flatMap(translationsOf)
    this.routes = [...study.routes, ...this.#translations]
    this.#sitemap = once(() => sitemapOf(scope, this.routes, study, frontMatter))
    this.#folders = once(() =>
      groupBy(
        study.files
          .filter(isPageFile)
          .flatMap((file) => this.addressesOf(file).map((address) => ({ ...stepsIn(address), file }))),
        ({ folder }) => folder,
      ),
    )
    this.#others = once(() => {
      const paths = study.files
        .filter((file) => !isMarkdown(file))
        .map((file) => {
          const path = file.pathFrom(scope.folder)
          return `/${isPageFile(file) ? stepsOfPage(path).join('/') : path}`
        })
      return groupBy(paths, (path) => splitPath(path).name)
    })
    const trials = once(() =>
      study.addresses
        .filter((address) => this.#sitemap().isAmongSources(address))
        .map((address) => ({ address, isFound: this.#inSitemap(address).status !== 'missing' })),
    )
    this.#fallsBack = once(() => {
      const lost = new Set(trials().flatMap(({ address, isFound }) => (isFound ? [] : address)))
      const starts = groupBy(
        [...lost].flatMap((address) => this.#variantsOf(address)),
        (start) => start,
      )
      return new Set([...starts].flatMap(([start, all]) => (all.length > 1 ? start : [])))
    })
    const isExplained = (address: string) =>
      this.#isSlip(address) || this.#doubtAbout(address, this.#inSitemap(address))
    this.#trust = once(() =>
      trustFrom(trials().filter(({ address, isFound }) => isFound || !isExplained(address))),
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
    if (isThere(lookup) || lookup.status === 'unchecked') return lookup
    if (this.isGiven(address))
      return OFTEN_WRITTEN.test(address) && lookup.status === 'missing' ? WRITTEN : lookup
    // What rests on an inferred route is reported, and never mended.
    if (lookup.status === 'wrong-case') {
      if (!namesFile(address)) return BY_TITLE
      const isOnNetlify = lookup.entry.ancestors.some(({ children }) => children.has('netlify.toml'))
      return isOnNetlify ? IN_ANY_CASE : { ...lookup, isOnlyMatch: false }
    }
    const isServed = namesFile(address)
      ? !OFTEN_WRITTEN.test(address)
      : this.routes.some(({ prefix, hasPages }) => hasPages && `${address}/`.startsWith(prefix))
    if (!isServed && !this.#extendsPage(address)) return UNKNOWN
    const doubt = this.#doubtAbout(address, lookup)
    if (doubt) return doubt
    const isTrusted =
      this.#isSlip(address) || (this.#sitemap().isAmongSources(address) && this.#trust()(address))
    return isTrusted ? lookup : UNKNOWN
  }

  /** What else than a source of its name could give an address. */
  #doubtAbout(address: string, lookup: Lookup): Lookup | undefined {
    const { folder, name } = stepsIn(address)
    if (this.#folders().has(`${folder}${name}/`)) return SECTION
    if (!namesFile(address) && hasOtherSource(lookup)) return OTHER_SOURCE
    if (this.isElsewhere(address)) return ELSEWHERE
    if (this.#variantsOf(address).some((start) => this.#fallsBack().has(start))) return FALLS_BACK
    const beside = this.#folders().get(folder)
    return beside && titlesAmong(beside).has(lettersOf(name)) ? BY_TITLE : undefined
  }

  /** The starts of an address whose last step may name a variant of the site, since the page is there without it. */
  #variantsOf(address: string): string[] {
    return Array.from(address.matchAll(/(?<![^/])[^/]+\/(?=.)/g)).flatMap(({ index, 0: step }) => {
      const [before, after] = [address.slice(0, index), address.slice(index + step.length)]
      const others = ['', 'en/'].map((other) => before + other + after)
      return others.some((other) => isThere(this.#inSitemap(other))) ? before + step : []
    })
  }

  #inSitemap(address: string): Lookup {
    const sitemap = this.#sitemap()
    const exact = sitemap.at(address)
    if (exact.status === 'found' && isMarkdown(exact.entry)) return exact
    return bestOf([sitemap.at(address.replace(/(\/index)?\.(html|mdx?)$/, '')), exact])
  }

  /** Whether an address is that of a page with one more word, however the page came by it. */
  #extendsPage(address: string): boolean {
    const shorter = address.replace(/(?<=[^/])[-_][a-z]+\/?$/i, '')
    return shorter !== address && isThere(this.#inSitemap(shorter))
  }

  #isSlip(address: string): boolean {
    if (namesFile(address)) return isSlipIn(this.#inSitemap(address))
    const { folder, name } = stepsIn(address)
    const beside = this.#folders().get(folder) ?? []
    return this.#extendsPage(address) || isSlipOf(nameOf(name), namesAmong(beside))
  }

  /** Whether a file that is no Markdown lies elsewhere under a path that ends as the address does. */
  isElsewhere(address: string): boolean {
    const ending = namesFile(address) ? address : `/${stepsOfPage(address).join('/')}`
    return (this.#others().get(splitPath(ending).name) ?? []).some((path) => path.endsWith(ending))
  }
}
