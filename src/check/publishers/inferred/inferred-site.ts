import { frontMatterOf } from '../../../documents/formats/markdown/front-matter.js'
import { outlineOf } from '../../../documents/formats/markdown/outline.js'
import { once } from '../../../documents/once.js'
import { groupBy } from '../../group-by.js'
import type { Notice } from '../../types.js'
import type { Entry } from '../../workspace/entry.js'
import { bestOf, isThere, type Lookup, lookUp } from '../../workspace/lookup.js'
import { shownPath } from '../../workspace/paths.js'
import { readSettings } from '../../workspace/read.js'
import { testFolderOf } from '../../workspace/test-data.js'
import { walk } from '../../workspace/walk.js'
import { footnoteAsRemarks } from '../headings.js'
import { allRedirectsIn, type Redirect, redirected } from '../hosts/redirects.js'
import type { Asked, IdRules } from '../publisher.js'
import { matchesIn, type Scanned } from '../scanned.js'
import { type FrontMatterReader, frontMatterReader } from '../settings/files.js'
import { isInside, isMarkdown, namesFile, resolveAddress } from '../site/addresses.js'
import { componentsIn } from '../site/components.js'
import { idRulesOf } from '../site/page-ids.js'
import { byOwnSyntax, bySomeRule } from '../site/plugins.js'
import type { Addition } from '../site/site.js'
import type { Sitemap } from '../site/sitemap.js'
import { reading } from './reading.js'
import { inferRoutes, type Route } from './routes.js'
import { isAddress, localPaths, type Scope } from './signs.js'
import { FRONT_MATTER_KEYS, sitemapOf } from './sitemap.js'

const NOT_KNOWN = 'The generator of the site is not known'
const UNKNOWN: Lookup = { status: 'unchecked', reason: NOT_KNOWN }
const INCLUDE =
  /\{%-?\s*(?:include|render\w*)\b|\{\{[<%]|<include\b|\[!INCLUDE|<!--\s*@include|^```@(?:docs|autodocs)/gim
const SOURCE_ENDINGS = [
  '.md',
  '.mdx',
  '/index.md',
  '/index.mdx',
  '/_index.md',
  '/README.md',
  '/page.mdx',
  '/page.md',
]
/** So many links that are spelled alike are a custom of the site, and no slips. */
const FEWEST_OF_A_CUSTOM = 3

/** How the links in one top folder of a scope are spelled. */
interface Customs {
  /** Whether most that start with `/` are paths in the repository. */
  namesFiles: boolean
  /** Whether most that start with `/`, or most of the others, are not. */
  namesAddresses: boolean
  /** Whether most relative addresses lead to a source. */
  isRelativeSound: boolean
}

export interface Evidence {
  /** The routes that the user gave. */
  routes: Route[]
  /** The links of a page that has been read already. */
  hrefsOf(file: Entry): string[] | undefined
  /** Whether a Markdown file belongs to the scope, and to no generator that is known. */
  holds(file: Entry): boolean
}

/** A relative address starts at the source's folder or, if the page is served as a folder, one step deeper. */
function findSource(path: string, from: Entry): Lookup {
  const bare = path.replace(/\/$|\.(html?|mdx?)$/, '')
  const starts = ['', `${from.name}/`].map((start) => start + bare)
  const spellings = starts.flatMap((start) =>
    namesFile(path) ? [start] : [...SOURCE_ENDINGS.map((end) => start + end), start],
  )
  const lookups = spellings.map((spelling) => lookUp(from.parent as Entry, spelling))
  return lookups.find((lookup) => lookup.status === 'found' && lookup.entry.kind === 'file') ?? UNKNOWN
}

/** Markdown that a generator which is not known builds. Its routes are given, or inferred from its links. */
export class InferredSite {
  readonly reading = reading
  readonly #routes: Route[]
  readonly #customs = new Map<Entry, Customs>()
  readonly #sitemap: () => Sitemap
  readonly #components: ReturnType<typeof componentsIn>
  readonly #isPage = new Map<Entry, boolean>()
  #hasUnknown = false

  constructor(
    readonly scope: Scope,
    evidence: Evidence,
    readonly redirects: Redirect[],
    frontMatter: FrontMatterReader,
  ) {
    const files = walk(scope.folder).filter(
      (file) => file.kind === 'file' && !testFolderOf(file, scope.folder),
    )
    const links = files
      .filter((file) => isMarkdown(file) && evidence.holds(file))
      .flatMap((file) => {
        const hrefs = evidence.hrefsOf(file) ?? hrefsIn(file)
        return [...new Set(localPaths(hrefs))].map((path) => {
          const lookup = lookUp(path[0] === '/' ? file.root : (file.parent as Entry), path)
          return {
            file,
            path,
            isFile: lookup.status === 'found' && (lookup.entry.kind === 'file' || path !== '/'),
          }
        })
      })
    for (const [folder, own] of groupBy(links, ({ file }) => this.#topFolderOf(file)))
      this.#customs.set(folder, customsOf(own))
    const given = evidence.routes
    const strays = links
      .filter(
        ({ file, path, isFile }) =>
          path[0] === '/' && (!isFile || !namesSource(path)) && !this.#customsOf(file)?.namesFiles,
      )
      .map(({ path }) => resolveAddress(path, '/').address.replace(/(?<=.)\/$/, ''))
      .filter((address) => !given.some(({ prefix }) => `${address}/`.startsWith(prefix)))
    this.#routes = [...given, ...inferRoutes([...new Set(strays)], files)]
    this.#sitemap = once(() => sitemapOf(scope.folder, this.#routes, frontMatter))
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
    const lookup =
      path[0] === '/' ? this.#at(resolveAddress(path, '/').address) : this.#beside(path, from, inRepository)
    if (isThere(lookup)) return lookup
    if (isFound) return inRepository
    const [own = path[0] === '/' ? '/' : undefined] = this.addressesOf(from)
    const answer = (own && redirected(asked, own, this.redirects, (address) => this.#at(address))) || lookup
    this.#hasUnknown ||= answer === UNKNOWN
    return answer
  }

  idsOf(file: Entry): IdRules {
    const additionsTo = (page: Scanned, part: Entry): Addition[] => [
      bySomeRule(page, NOT_KNOWN),
      byOwnSyntax(page, NOT_KNOWN),
      ...this.#components(page, part),
      ...(matchesIn(page, INCLUDE).length > 0 ? [{ reason: 'A template writes a part of the page' }] : []),
    ]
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

  #at(address: string): Lookup {
    const sitemap = this.#sitemap()
    const lookup = bestOf([sitemap.at(address.replace(/(\/index)?\.(html|mdx?)$/, '')), sitemap.at(address)])
    if (isThere(lookup) || lookup.status === 'unchecked') return lookup
    const routes = this.#routes.filter(({ prefix }) => `${address}/`.startsWith(prefix))
    if (routes.some(({ isGiven }) => isGiven)) return lookup
    // What rests on an inferred route is reported, and never mended.
    if (lookup.status === 'wrong-case') return { ...lookup, isOnlyMatch: false }
    const isServed = namesFile(address) || routes.some(({ hasPages }) => hasPages)
    return isServed && sitemap.isAmongSources(address) ? lookup : UNKNOWN
  }

  #beside(path: string, from: Entry, inRepository: Lookup): Lookup {
    const source = findSource(path, from)
    if (isThere(source)) return source
    const [own] = this.addressesOf(from)
    const asAddresses = own
      ? [own, own.slice(0, -1)].map((start) => this.#at(resolveAddress(path, start).address))
      : []
    const there = asAddresses.find(isThere)
    if (there) return there
    if (/^[~@$]/.test(path)) return UNKNOWN
    if (!isAddress(path)) return inRepository
    const isAmongSources =
      inRepository.status === 'missing' &&
      (inRepository.names.length === 1 || asAddresses.some(({ status }) => status === 'missing'))
    return isAmongSources && this.#customsOf(from)?.isRelativeSound ? inRepository : UNKNOWN
  }

  #seemsPage(file: Entry): boolean {
    const { folder, isAllPages } = this.scope
    if (/(^|\/)\./.test(file.pathFrom(folder))) return false
    if (isAllPages || this.#routes.some((route) => route.hasPages && isInside(file, route.folder)))
      return true
    const customs = this.#customsOf(file)
    if (customs?.namesAddresses || file.name.endsWith('.mdx')) return true
    return !customs?.namesFiles && frontMatterOf(readSettings(file)) !== undefined
  }

  #topFolderOf(file: Entry): Entry {
    return file.ancestors.find(({ parent }) => parent === this.scope.folder) ?? this.scope.folder
  }

  #customsOf(file: Entry): Customs | undefined {
    return this.#customs.get(this.#topFolderOf(file))
  }
}

const namesSource = (path: string): boolean => /\.\w+$/.test(path)

function hrefsIn(file: Entry): string[] {
  try {
    return outlineOf(readSettings(file), { isMdx: file.name.endsWith('.mdx') }).links.map(({ href }) => href)
  } catch {
    // A file past the limits is reported where it is checked, and tells nothing here.
    return []
  }
}

function customsOf(links: { file: Entry; path: string; isFile: boolean }[]): Customs {
  const absolute = links.filter(({ path }) => path[0] === '/')
  const toPages = links.filter(({ path }) => path[0] !== '/' && !namesFile(path))
  const strays = toPages.filter(({ path, isFile }) => !isFile && isAddress(path))
  const sound = strays.filter(({ path, file }) => isThere(findSource(path, file)))
  const addresses = new Set(
    absolute.filter(({ path, isFile }) => !isFile && !namesSource(path)).map(({ path }) => path),
  )
  const files = absolute.filter(({ isFile }) => isFile)
  const isCustom = (count: number, all: number) => count >= FEWEST_OF_A_CUSTOM && count * 2 > all
  return {
    namesFiles: files.length * 2 > absolute.length && files.some(({ path }) => namesSource(path)),
    namesAddresses:
      isCustom(addresses.size, addresses.size + files.length) || isCustom(sound.length, toPages.length),
    isRelativeSound: sound.length * 2 > strays.length,
  }
}

export async function openInferred(scope: Scope, evidence: Evidence): Promise<InferredSite> {
  const { folder } = scope
  const redirects = await allRedirectsIn([
    folder.at('public'),
    folder.at('static'),
    folder,
    ...folder.ancestors,
  ])
  return new InferredSite(scope, evidence, redirects, await frontMatterReader(FRONT_MATTER_KEYS))
}
