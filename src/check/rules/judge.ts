import { cut } from '../../core/link.js'
import { once } from '../../documents/once.js'
import { isServed, type Page } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import { type Fault, isFault, type PageLink, targetOf, type Verdict } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import type { Entry } from '../workspace/entry.js'
import { shownPath } from '../workspace/paths.js'
import { IGNORED, isSoundFromSymbolicLink, leadsToIgnored, whyAbsent } from './absent.js'
import { faultOfPath } from './file-faults.js'
import { FragmentJudge } from './fragments.js'
import { settleReferences } from './references.js'

/** Each search tries a dozen spellings. A site with more dead paths has one cause for most of them. */
const MAX_SEARCHES = 20_000

const IN_OUTER_SITE: Verdict = {
  reason: 'The site around this one has the address, and this one may be built into it',
}

// A sound site needs none of these. Each `import()` costs as much as fifty links, even of a module that is loaded.
const unbuilt = once(() => import('./unbuilt.js'))
const otherReaders = once(() => import('./other-readers.js'))
const formerAddresses = once(() => import('./former-addresses.js'))
const schemas = once(() => import('./schemas.js'))

/** Gives links their verdicts. */
export class Judge {
  readonly #fragments: FragmentJudge
  #searches = 0

  /** `read` gives the page of a file that is linked to, and was not among those to check. */
  constructor(
    readonly graph: Graph,
    read: (file: Entry) => Promise<Page>,
  ) {
    this.#fragments = new FragmentJudge(graph, read)
  }

  /** Fragments are looked for file by file, so that one file's ids are unpacked at a time. */
  async settle(links: PageLink[]): Promise<void> {
    const waiting = new Map<Entry, PageLink[]>()
    const references: PageLink[] = []
    for (const link of links) {
      if (link.kind === 'undefined-reference') references.push(link)
      else link.verdict = this.#verdictOfPath(link)
      if (link.verdict || link.lookup.status !== 'found') continue
      const file = link.lookup.shown ?? link.lookup.entry
      const others = waiting.get(file)
      if (others) others.push(link)
      else waiting.set(file, [link])
    }
    for (const [file, toFile] of waiting) await this.#fragments.settle(file, toFile)
    for (const [file, inFile] of groupBy(references, ({ source }) => source.file))
      settleReferences(inFile, this.graph.pageOf(file), this.graph.publishers.of(file))
    for (const link of links)
      if (isFault(link.verdict) && link.verdict.code.startsWith('MISSING'))
        link.verdict = (await this.#secondOpinion(link)) ?? link.verdict
    await this.#vetSuggestedFragments(links)
  }

  /** The path that is suggested may not have the link's fragment. It then gets the nearest that it has, or none. */
  async #vetSuggestedFragments(links: PageLink[]): Promise<void> {
    const tried = new Map<Fault, PageLink>()
    for (const { verdict, fragment, source, kind } of links) {
      if (
        !isFault(verdict) ||
        verdict.code !== 'MISSING_FILE' ||
        !verdict.suggestion?.endsWith(`#${fragment}`)
      )
        continue
      const next = this.graph.resolve(verdict.suggestion, source, kind)
      if (targetOf(next)) tried.set(verdict, next)
    }
    if (tried.size > 0) await this.settle([...tried.values()])
    for (const [fault, { verdict, href }] of tried)
      if (isFault(verdict)) fault.suggestion = verdict.suggestion ?? cut(href, '#')[0]
  }

  /** A link that is dead among the files may be meant for a tool that reads them otherwise. */
  async #secondOpinion(link: PageLink): Promise<Verdict | undefined> {
    const { file, syntax } = link.source
    if (isServed(syntax)) return (await unbuilt()).whyUnbuilt(link)
    if (link.kind === 'navigation') return undefined
    if (isSoundFromSymbolicLink(link)) return { reason: 'The link is sound from a symbolic link to its file' }
    const { publishers } = this.graph
    const site = publishers.siteOf(file)
    const isOnSite = syntax === 'markdown' && (site || publishers.isInferredPage(file))
    const redirected =
      isOnSite && link.lookup.status === 'missing' ? (await formerAddresses()).whyRedirected(link) : undefined
    if (redirected) return redirected
    if (site)
      return !targetOf(link) && publishers.isInOuterSite({ ...link, query: '' }, file)
        ? IN_OUTER_SITE
        : undefined
    return syntax === 'markdown' || file.name.endsWith('.ipynb')
      ? (await otherReaders()).forOtherReader(link, publishers.options.flavor !== undefined)
      : (await schemas()).inItsSchema(link)
  }

  /** Nothing if it depends on the fragment. */
  #verdictOfPath(link: PageLink): Verdict | undefined {
    const { lookup, fragment, source } = link
    if (lookup.status === 'external') return 'external'
    if (lookup.status === 'unchecked') return lookup
    if (lookup.status === 'generated') return fragment === '' ? 'found' : lookup
    if (lookup.status !== 'found') {
      const absent = lookup.status === 'missing' ? whyAbsent(lookup, source) : undefined
      return absent ?? faultOfPath(link, lookup, ++this.#searches <= MAX_SEARCHES ? this.graph : undefined)
    }
    const { kind, isLink, path } = lookup.entry
    if (kind === 'outside') return { reason: 'A symbolic link leads out of the root' }
    if (kind === 'special') {
      if (isLink && leadsToIgnored(lookup.entry)) return IGNORED
      const what = isLink
        ? 'a symbolic link that leads to no file'
        : 'a pipe, a socket or a device, and no regular file'
      return { code: 'MISSING_FILE', message: `${shownPath(path)} is ${what}` }
    }
    if (fragment !== '') return undefined
    return this.graph.options.circling?.has(path)
      ? { code: 'MISSING_FILE', message: `${shownPath(path)} redirects in a circle` }
      : 'found'
  }
}
