import type { TrustedKeys } from '../../sign/index.js'
import { type Page, unpack } from '../formats/page.js'
import type { Anchors } from '../rules/anchors.js'
import { FragmentJudge } from '../rules/fragments.js'
import type { Signed } from '../rules/signatures.js'
import type { Entry } from '../workspace/entry.js'
import type { Source } from '../workspace/sources.js'
import { isRelative, resolveUrl, urlOf } from './address.js'
import type { Link } from './link.js'
import { Resolver, type ResolverOptions } from './resolver.js'
import type { Site } from './site.js'

const SIGNED = /#.*[?&](\$|%24)=/

/** The links of one file that are not known to be sound, and a line and a column for each. */
export interface Uses {
  source: Source
  links: Link[]
  places: Uint32Array
}

export interface LedgerOptions extends ResolverOptions {
  key: TrustedKeys | undefined
  listExternal: boolean | undefined
}

/** A slice of a string keeps all of that string alive. This is the same text on its own. */
const detached = (slice: string): string => ` ${slice}`.slice(1)

/** Takes in pages as they are read, and keeps only the links that still need an answer or a report. */
export class Ledger {
  readonly uses: Uses[] = []
  readonly external = new Set<string>()
  readonly #resolver: Resolver
  readonly #judge: FragmentJudge
  readonly #waiting = new Map<Entry, Link[]>()
  readonly #redirects = new Map<Entry, Source>()
  readonly #signed: Signed[] = []
  /** The pages of a folder have most of their links in common. */
  #shared = new Map<string, Link>()
  #sharedBy: Entry | undefined

  constructor(
    readonly site: Site,
    readonly options: LedgerOptions,
  ) {
    this.#resolver = new Resolver(site, options)
    this.#judge = new FragmentJudge(site, (file, page) => {
      const source = this.#redirects.get(file) ?? { file, syntax: 'html', top: file.root }
      // Only a link with a fragment keeps its target.
      const withFragment = `${page.redirect?.replace(/#.*/s, '')}#any`
      return this.#resolver.resolve(withFragment, source, this.#baseOf(source, page))
    })
  }

  /** Gives the number of the page's links. */
  add(source: Source, page: Page): number {
    if (page.redirect !== undefined) this.#redirects.set(source.file, source)
    const base = this.#baseOf(source, page)
    const known =
      base || source.syntax !== 'html' ? new Map<string, Link>() : this.#sharedIn(source.file.parent)
    const hrefs = unpack(page.hrefs)
    const links: Link[] = []
    const places: number[] = []
    let anchors: Anchors | undefined
    for (let index = 0; index < hrefs.length; index++) {
      const href = hrefs[index] as string
      const isToItself = href[0] === '#' && !base
      if (isToItself) anchors ??= this.#judge.anchorsOf(source.file, page)
      if (isToItself && anchors?.has(href.slice(1))) continue
      let link = known.get(href)
      if (!link) {
        link = this.open(detached(href), source, base)
        if (!isToItself && href !== '' && href[0] !== '?') known.set(link.href, link)
      }
      if (link.verdict === 'found' || (link.verdict === 'external' && !this.options.key)) continue
      links.push(link)
      places.push(page.places[2 * index] as number, page.places[2 * index + 1] as number)
    }
    if (links.length > 0) this.uses.push({ source, links: links.slice(), places: Uint32Array.from(places) })
    return hrefs.length
  }

  /** Resolves a link, which has its verdict once `settle` has run. */
  open(href: string, source: Source, base?: URL): Link {
    const link = this.#resolver.resolve(href, source, base)
    const { key, listExternal, url } = this.options
    if (link.target) {
      const waiting = this.#waiting.get(link.target)
      if (waiting) waiting.push(link)
      else this.#waiting.set(link.target, [link])
    }
    const isListed = listExternal && link.verdict === 'external'
    const isSigned = key && SIGNED.test(href)
    if (isListed || isSigned) {
      const from = base ?? (url && urlOf(source, url))
      const whole = isRelative(href)
        ? from && resolveUrl(href, from)?.href
        : href.replace(/^\/\//, 'https://')
      if (isListed && whole && /^(https?|ftps?):\/\//i.test(whole)) this.external.add(whole)
      if (isSigned && whole) this.#signed.push({ link, url: whole })
    }
    return link
  }

  /** Looks for every fragment, file by file, so that one file's ids are unpacked at a time. */
  async settle(): Promise<void> {
    for (const [file, links] of this.#waiting) await this.#judge.settle(file, links)
    this.#waiting.clear()
    const { key } = this.options
    if (key) await (await import('../rules/signatures.js')).verifyAll(this.#signed.splice(0), key)
  }

  #baseOf(source: Source, { base }: Page): URL | undefined {
    return base === undefined ? undefined : resolveUrl(base, urlOf(source, this.options.url))
  }

  #sharedIn(folder: Entry | undefined): Map<string, Link> {
    if (folder !== this.#sharedBy) this.#shared = new Map()
    this.#sharedBy = folder
    return this.#shared
  }
}
