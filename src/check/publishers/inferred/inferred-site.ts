import { frontMatterOf } from '../../../documents/formats/markdown/front-matter.js'
import { once } from '../../../documents/once.js'
import type { Notice } from '../../types.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { shownPath } from '../../workspace/paths.js'
import { mayHaveFrontMatter, readSettings } from '../../workspace/read.js'
import { footnoteAsRemarks } from '../headings.js'
import { allRedirectsIn, type Redirect, redirected } from '../hosts/redirects.js'
import type { Asked, IdRules } from '../publisher.js'
import type { Scanned } from '../scanned.js'
import { type FrontMatterReader, frontMatterReader } from '../settings/files.js'
import { Setting } from '../settings/setting.js'
import { isInside, namesFile, resolveAddress } from '../site/addresses.js'
import { componentsIn } from '../site/components.js'
import { idRulesOf } from '../site/page-ids.js'
import { byOwnSyntax, bySomeRule } from '../site/plugins.js'
import type { Addition } from '../site/site.js'
import type { Sitemap } from '../site/sitemap.js'
import { findSource } from './customs.js'
import { findFromShell } from './docsify.js'
import { includesAmong, isCaptured } from './includes.js'
import { inLanguageOf, translationsOf } from './languages.js'
import { byLayout, reading, underParents } from './reading.js'
import type { InferredRoute } from './routes.js'
import { isAddress, type SiteFolder } from './signs.js'
import { FRONT_MATTER_KEYS, sitemapOf } from './sitemap.js'
import { type Evidence, type Study, studyOf } from './study.js'
import { trustFrom } from './trust.js'

const NOT_KNOWN = 'The generator of the site is not known'
const UNKNOWN: Lookup = { status: 'unchecked', reason: NOT_KNOWN }
const CAPTURED: Lookup = { status: 'unchecked', reason: 'A template takes the text, and may show it as code' }
/** Files that a build writes more often than it copies them. */
const OFTEN_WRITTEN = /\.(xml|rss|atom|json|txt|css|m?js)$/
const OWN_ADDRESS = /^(permalink|slug|url): *["']?\//m
/** The files that describe a repository, as `README.md` and `CONTRIBUTING.md` do. */
const ABOUT_THE_PROJECT = /^[A-Z_]+\.md$/

/** Markdown that a generator which is not known builds. Its routes are given, or inferred from its links. */
export class InferredSite {
  readonly reading = reading
  readonly #routes: InferredRoute[]
  readonly #translations: InferredRoute[]
  readonly #trust: () => (address: string) => boolean
  readonly #includes: ReturnType<typeof includesAmong>
  readonly #customsOf: Study['customsFor']
  readonly #sitemap: () => Sitemap
  readonly #components: ReturnType<typeof componentsIn>
  readonly #isPage = new Map<Entry, boolean>()
  #hasUnknown = false

  constructor(
    readonly scope: SiteFolder,
    { files, addresses, routes, customsFor }: Study,
    readonly redirects: Redirect[],
    frontMatter: FrontMatterReader,
  ) {
    this.#routes = routes
    this.#customsOf = customsFor
    this.#translations = this.#routes.flatMap(translationsOf)
    this.#sitemap = once(() => sitemapOf(scope, [...this.#routes, ...this.#translations], frontMatter))
    this.#trust = once(() =>
      trustFrom(
        addresses
          .filter((address) => this.#sitemap().isAmongSources(address))
          .map((address) => ({ address, isFound: this.#inSitemap(address).status !== 'missing' })),
      ),
    )
    this.#includes = includesAmong(files)
    this.#components = componentsIn(scope.folder)
  }

  /** Whether a Markdown file is likely to be a page of the site. */
  holds(file: Entry): boolean {
    if (!this.#isPage.has(file)) this.#isPage.set(file, this.#seemsPage(file))
    return this.#isPage.get(file) as boolean
  }

  /** `inRepository` is what the link reaches where the repository's host shows its page. */
  locate(asked: Asked, from: Entry, inRepository: Lookup): Lookup {
    const { path } = asked
    const isFound = inRepository.status === 'found'
    if (isFound && (inRepository.entry.kind === 'file' || !this.holds(from))) return inRepository
    const isRouted = this.#routes.some(({ prefix, isGiven }) => isGiven && `${path}/`.startsWith(prefix))
    if (!isRouted && !this.holds(from)) return inRepository
    const lookup = path[0] === '/' ? this.#fromTop(path, from) : this.#beside(path, from, inRepository)
    if (isThere(lookup)) return lookup
    // An address of the site may be the path of a folder by chance.
    if (isFound) return asked.fragment && !inRepository.shown ? UNKNOWN : inRepository
    if (isCaptured(asked.href, from)) return CAPTURED
    const [own = path[0] === '/' ? '/' : undefined] = this.addressesOf(from)
    const answer = (own && redirected(asked, own, this.redirects, (address) => this.#at(address))) || lookup
    this.#hasUnknown ||= answer === UNKNOWN
    return answer
  }

  /** For a link with the site's host. Nothing if nothing shows that a site is built here. */
  follow(asked: Asked, from: Entry): Lookup | undefined {
    if (!this.scope.sign && this.#routes.length === 0) return undefined
    const lookup = this.#fromTop(asked.path, from)
    return (
      (!isThere(lookup) && redirected(asked, '/', this.redirects, (address) => this.#at(address))) || lookup
    )
  }

  idsOf(file: Entry): IdRules {
    const isHome = this.addressesOf(file)[0] === '/'
    const additionsTo = (page: Scanned, part: Entry): Addition[] => {
      const taken = [...this.#components(page, part), ...this.#includes(page, part)]
      const hasParts = taken.some((addition) => 'markdown' in addition)
      return [
        bySomeRule(page, NOT_KNOWN),
        byOwnSyntax(page, NOT_KNOWN),
        underParents(page, NOT_KNOWN),
        ...(part === file ? byLayout(page, isHome || (page.isStub && !hasParts)) : []),
        ...taken,
      ]
    }
    return idRulesOf(
      file,
      { additionsTo, idFor: (fragment) => footnoteAsRemarks(fragment).toLowerCase() },
      reading,
    )
  }

  addressesOf(file: Entry): string[] {
    return this.#sitemap().addressesOf(file)
  }

  notices(): Notice[] {
    const where = `${shownPath(this.scope.folder.path)}${this.scope.sign ? ` (${this.scope.sign})` : ''}`
    if (this.#routes.some(({ isGiven }) => !isGiven)) {
      // The setting has one folder for a prefix, and the route that most links take comes first.
      const routes = Object.fromEntries(
        this.#routes.toReversed().map(({ prefix, folder }) => [prefix, `${shownPath(folder.path)}/`]),
      )
      const message = `The generator of ${where} is not known, so its routes were inferred from its links. To make them certain, put this in hpurl.config.json: ${JSON.stringify({ routes })}`
      return [{ code: 'INFERRED_ROUTES', message }]
    }
    const message = `The generator of ${where} is not known, so some of its addresses are unchecked. To check them, name their folders in hpurl.config.json, as in {"routes":{"/docs/":"content/docs/"}}`
    return this.#hasUnknown ? [{ code: 'UNKNOWN_GENERATOR', message }] : []
  }

  #inSitemap(address: string): Lookup {
    const sitemap = this.#sitemap()
    return bestOf([sitemap.at(address.replace(/(\/index)?\.(html|mdx?)$/, '')), sitemap.at(address)])
  }

  #fromTop(path: string, from: Entry): Lookup {
    const { address } = resolveAddress(path, '/')
    const translated = inLanguageOf(from, address, this.#translations)
    const lookup = translated === undefined ? undefined : this.#inSitemap(translated)
    return lookup && isThere(lookup) ? lookup : this.#at(address)
  }

  #at(address: string): Lookup {
    const lookup = this.#inSitemap(address)
    if (isThere(lookup) || lookup.status === 'unchecked') return lookup
    const routes = this.#routes.filter(({ prefix }) => `${address}/`.startsWith(prefix))
    if (routes.some(({ isGiven }) => isGiven)) return lookup
    // What rests on an inferred route is reported, and never mended.
    if (lookup.status === 'wrong-case') return { ...lookup, isOnlyMatch: false }
    const isServed = namesFile(address)
      ? !OFTEN_WRITTEN.test(address)
      : routes.some(({ hasPages }) => hasPages)
    return isServed && this.#sitemap().isAmongSources(address) && this.#trust()(address) ? lookup : UNKNOWN
  }

  #beside(path: string, from: Entry, inRepository: Lookup): Lookup {
    const source = findSource(path, from)
    if (source) return source
    const { pageNamed, isRelativeSound } = this.#customsOf(from) ?? {}
    const named = pageNamed?.(path)
    if (named) return { status: 'found', entry: named }
    const inShell = this.scope.sign === '_sidebar.md' ? findFromShell(path, from) : undefined
    if (inShell) return inShell
    const [own] = this.addressesOf(from)
    const asAddresses = own
      ? [own, own.slice(0, -1)].map((start) => this.#at(resolveAddress(path, start).address))
      : []
    const there = asAddresses.find(isThere)
    if (there) return there
    // Zola's `@/` is the folder of content.
    const content = /^@\/.*\.md$/.test(path) && from.ancestors.findLast(({ name }) => name === 'content')
    if (content) return lookUp(content, path.slice('@/'.length))
    if (/^[~@$]/.test(path)) return UNKNOWN
    if (!isAddress(path)) return inRepository
    const isAmongSources =
      inRepository.status === 'missing' &&
      (inRepository.names.length === 1 || asAddresses.some(({ status }) => status === 'missing'))
    const isMoved = OWN_ADDRESS.test(frontMatterOf(readSettings(from))?.text ?? '')
    const isAsUsual = pageNamed ? !/\w\/|\.\./.test(path) : isRelativeSound && !isMoved
    return isAmongSources && isAsUsual ? inRepository : UNKNOWN
  }

  #seemsPage(file: Entry): boolean {
    const { folder, isAllPages } = this.scope
    if (/(^|\/)\.[^/]*\//.test(file.pathFrom(folder))) return false
    if (file.parent === file.root && ABOUT_THE_PROJECT.test(file.name) && !isAllPages) return false
    const routes = [...this.#routes, ...this.#translations]
    if (isAllPages || routes.some((route) => route.hasPages && isInside(file, route.folder))) return true
    const customs = this.#customsOf(file)
    if (customs?.namesAddresses || file.name.endsWith('.mdx')) return true
    return !customs?.namesFiles && mayHaveFrontMatter(file) && frontMatterOf(readSettings(file)) !== undefined
  }
}

export async function openInferred(scope: SiteFolder, evidence: Evidence): Promise<InferredSite> {
  const { folder } = scope
  const redirects = await allRedirectsIn([
    folder.at('public'),
    folder.at('static'),
    folder,
    ...folder.ancestors,
  ])
  const study = studyOf(scope, evidence)
  // Without a route no page has an address, and the parsers of front matter need not load.
  const frontMatter =
    study.routes.length > 0 ? await frontMatterReader(FRONT_MATTER_KEYS) : () => Setting.absent
  return new InferredSite(scope, study, redirects, frontMatter)
}
