import { detached, kindAt, type LinkKind, type Page, unpack } from '../formats/page.js'
import type { Navigation } from '../publishers/publisher.js'
import type { Publishers } from '../publishers/publishers.js'
import type { Entry } from '../workspace/entry.js'
import type { Lookup } from '../workspace/lookup.js'
import type { SourceFile } from '../workspace/sources.js'
import { resolveUrl, urlOf } from './address.js'
import type { PageLink, Use } from './link.js'
import { type LinkOrigin, resolveLink } from './resolve.js'

/** The links of one file, and a line and a column for each. */
interface Held {
  source: SourceFile
  links: PageLink[]
  places: Uint32Array
}

export interface GraphOptions {
  /** The site's address. */
  url: URL | undefined
  /** Whether to hold on to the links that need no report: those that are plainly sound, and outside ones. */
  keeps: 'all' | 'outside' | 'open'
  /** The paths of the pages whose redirects never end. A link to one is not sound. */
  circling?: Set<string>
}

const NO_PLACES = new Uint32Array()

/** The pages, and the links among them. It takes pages in as they are read, and reads nothing itself. */
export class Graph {
  /** The links of Markdown whose paths are found, whether or not they are kept for a report. */
  readonly leadingSomewhere: PageLink[] = []
  readonly #pages = new Map<Entry, Page>()
  readonly #sources = new Map<Entry, SourceFile>()
  readonly #held: Held[] = []
  readonly #navigation = new Map<Entry, Navigation>()
  #unjudged: PageLink[] = []
  /** The HTML pages of a folder have most of their links in common. */
  #shared = { folder: undefined as Entry | undefined, links: new Map<string, PageLink>() }

  constructor(
    readonly publishers: Publishers,
    readonly options: GraphOptions,
  ) {}

  /** Keeps a page's ids, and not its links. */
  remember(file: Entry, page: Page): void {
    this.#pages.set(file, { ...page, hrefs: '', kinds: '', places: NO_PLACES })
  }

  pageOf(file: Entry): Page | undefined {
    return this.#pages.get(file)
  }

  sourceOf(file: Entry): SourceFile | undefined {
    return this.#sources.get(file)
  }

  /** Resolves the links of a page, and gives their number. */
  add(source: SourceFile, page: Page): number {
    this.remember(source.file, page)
    this.#sources.set(source.file, source)
    const context = this.#contextOf(source)
    const inFolder =
      source.syntax === 'html' && !context.base ? this.#sharedIn(source.file.parent) : undefined
    const inPage = new Map<string, PageLink>()
    const hrefs = unpack(page.hrefs)
    const links: PageLink[] = []
    const places: number[] = []
    for (let index = 0; index < hrefs.length; index++) {
      const href = hrefs[index] as string
      const kind = kindAt(page, index)
      const known = inFolder && href !== '' && href[0] !== '#' && href[0] !== '?' ? inFolder : inPage
      let link = known.get(href)
      if (link?.kind !== kind) {
        link = resolveLink(detached(href), kind, context)
        known.set(link.href, link)
        if (source.syntax === 'markdown' && link.lookup.status === 'found') this.leadingSomewhere.push(link)
        if (this.#isKept(link)) this.#unjudged.push(link)
        else link.verdict = link.lookup.status === 'found' ? 'found' : 'external'
      }
      if (link.verdict) continue
      links.push(link)
      places.push(page.places[2 * index] as number, page.places[2 * index + 1] as number)
    }
    if (links.length > 0) this.#held.push({ source, links: links.slice(), places: Uint32Array.from(places) })
    return hrefs.length + (page.ownLinks ?? 0)
  }

  /** Resolves the links of a configuration, and gives their number. */
  addNavigation(navigation: Navigation): number {
    const { file, links: written } = navigation
    const source: SourceFile = { file, syntax: 'data', top: file.root }
    this.#navigation.set(file, navigation)
    const links = written.map(({ href }) => this.resolve(href, source, 'navigation'))
    for (const link of links) this.#unjudged.push(link)
    this.#held.push({
      source,
      links,
      places: Uint32Array.from(written.flatMap(({ line, column }) => [line, column])),
    })
    return links.length
  }

  /** What a spelling would reach from a page. The graph does not keep it. */
  resolve(href: string, source: SourceFile, kind: LinkKind = 'link'): PageLink {
    return resolveLink(href, kind, this.#contextOf(source, kind))
  }

  /** The address that a page's relative links start at, if it has one. */
  addressOf(source: SourceFile): URL | undefined {
    const { base, url } = this.#contextOf(source)
    return base ?? (url && urlOf(source, url))
  }

  /** Where a page's meta refresh leads, unless it only loads the page again. */
  redirectOf(file: Entry): Lookup | undefined {
    const redirect = this.#pages.get(file)?.redirect
    if (redirect === undefined) return undefined
    const { lookup } = this.resolve(
      redirect,
      this.#sources.get(file) ?? { file, syntax: 'html', top: file.root },
    )
    return lookup.status === 'found' && lookup.entry === file ? undefined : lookup
  }

  /** The paths of the pages whose redirects never end. */
  circles(): Set<string> {
    const circling = new Set<string>()
    const seen = new Set<Entry>()
    for (const [start, { redirect }] of this.#pages) {
      if (redirect === undefined) continue
      const trail: Entry[] = []
      let file: Entry | undefined = start
      while (file && !seen.has(file)) {
        seen.add(file)
        trail.push(file)
        const next = this.redirectOf(file)
        file = next?.status === 'found' ? next.entry : undefined
      }
      if (file && (trail.includes(file) || circling.has(file.path)))
        for (const { path } of trail) circling.add(path)
    }
    return circling
  }

  /** The links that were added since the last call, each once. */
  takeUnjudged(): PageLink[] {
    const links = this.#unjudged
    this.#unjudged = []
    return links
  }

  /** Each use of a link that was kept, or of one that is wanted, by file. */
  *uses(isWanted: (link: PageLink) => boolean = () => true): Generator<Use> {
    const files = this.#held.filter(({ links }) => links.some(isWanted))
    files.sort((a, b) => (a.source.file.path < b.source.file.path ? -1 : 1))
    for (const { source, links, places } of files)
      for (let index = 0; index < links.length; index++) {
        const link = links[index] as PageLink
        if (isWanted(link))
          yield { source, link, line: places[2 * index] as number, column: places[2 * index + 1] as number }
      }
  }

  #isKept({ kind, lookup, fragment }: PageLink): boolean {
    const { keeps, circling } = this.options
    if (keeps === 'all' || kind === 'undefined-reference') return true
    if (lookup.status === 'external') return keeps === 'outside'
    if (lookup.status !== 'found' || fragment !== '') return true
    const { entry } = lookup
    return entry.kind === 'outside' || entry.kind === 'special' || !!circling?.has(entry.path)
  }

  #contextOf(source: SourceFile, kind?: LinkKind): LinkOrigin {
    const { url } = this.options
    const written = this.#pages.get(source.file)?.base
    const base = written === undefined ? undefined : resolveUrl(written, urlOf(source, url))
    const navigation = kind === 'navigation' ? this.#navigation.get(source.file) : undefined
    return { source, publisher: navigation?.publisher ?? this.publishers.of(source.file), url, base }
  }

  #sharedIn(folder: Entry | undefined): Map<string, PageLink> {
    if (folder !== this.#shared.folder) this.#shared = { folder, links: new Map() }
    return this.#shared.links
  }
}
