import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { once } from '../../documents/once.js'
import { type Page, syntaxOf } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink, type Verdict } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { factOf } from '../workspace/facts.js'
import { extensionOf, shownPath } from '../workspace/paths.js'
import { Anchors } from './anchors.js'
import type { DocumentQuestion } from './documents.js'

const LINES = /^L\d/
/** No convention has a fragment of this shape, so it can only be an id. */
const PLAIN_NAME = /^[\w.\x80-\uffff-]*$/
/** What a word processor gives its headings. It comes along when text is pasted, and means nothing elsewhere. */
const PASTED = /^(heading=h|bookmark=(id|kix))\./
const FOR_A_SCRIPT: Verdict = { reason: "Only the page's script can tell what the fragment means" }

const ASSEMBLED: Verdict = { reason: 'The page takes in text from elsewhere, which may hold the passage' }
const TAKES_IN = /\{[!%{]|--8<--|@include|^<<< |^import /m

const takesInText = factOf((text) => TAKES_IN.test(text))
const isAssembled = (file: Entry): boolean => syntaxOf(file.name) === 'markdown' && takesInText(file)

const viewOf = ({ lookup }: PageLink) => (lookup.status === 'found' ? lookup.view : undefined)

/** Most sites have no link that needs the conventions or a parser, and never load them. */
const documents = once(() => import('./documents.js'))

/** Looks for the fragments of links in the files that they lead to. */
export class FragmentJudge {
  /** `read` gives the page of a file, also of one that was not among those to check. */
  constructor(
    readonly graph: Graph,
    readonly read: (file: Entry) => Promise<Page>,
  ) {}

  /** Gives each link its verdict. They all lead to `file`, perhaps by way of the pages in `passed`. */
  async settle(file: Entry, links: PageLink[], passed: Entry[] = []): Promise<void> {
    const settleAll = (verdict: Verdict): void => {
      for (const link of links) link.verdict = verdict
    }
    if (file.kind !== 'file')
      return settleAll({
        code: 'MISSING_TARGET',
        message: `${shownPath(file.path)} has no README to hold a fragment`,
      })
    // That is a problem of its own already.
    if (this.graph.sourceOf(file) && this.graph.pageOf(file)?.failure)
      return settleAll({ reason: 'The target cannot be read' })

    const syntax = syntaxOf(file.name)
    if (
      (syntax !== 'markdown' && syntax !== 'html' && syntax !== 'xml') ||
      extensionOf(file.name) === '.svg'
    ) {
      const questions = links.map((link) => ({
        link,
        fragment: link.fragment,
        asLines: viewOf(link) !== undefined,
      }))
      return (await documents()).askDocument(file, questions)
    }
    const page = await this.read(file)
    if (page.failure)
      return settleAll({
        code: 'BAD_DOCUMENT',
        message: `${shownPath(file.path)} cannot be read: ${page.failure}`,
      })

    const anchors = new Anchors(page, this.graph.publishers.of(file).idsOf(file, page))
    const open = links.filter((link) => {
      if (viewOf(link) !== 'lines' && anchors.has(link.fragment)) link.verdict = 'found'
      return !link.verdict
    })
    if (open.length === 0 || (await this.#forward(file, open, passed))) return
    const questions: DocumentQuestion[] = []
    for (const link of open) {
      const outcome = await beyondIds(link, file, anchors)
      if (typeof outcome === 'object' && 'link' in outcome) questions.push(outcome)
      else link.verdict = outcome
    }
    if (questions.length > 0) await (await documents()).askDocument(file, questions)
    for (const { link, fragment } of questions) {
      const isLost =
        isFault(link.verdict) && link.verdict.code === 'MISSING_TARGET' && fragment.startsWith(':~:')
      if (isLost && anchors.rules.runsScripts && isAssembled(file)) link.verdict = ASSEMBLED
    }
  }

  /** Whether the page leads to another, which then has settled the links. */
  async #forward(file: Entry, links: PageLink[], passed: Entry[]): Promise<boolean> {
    const lookup = this.graph.redirectOf(file)
    if (!lookup) return false
    const target = lookup.status === 'found' ? lookup.entry : undefined
    if (target && !passed.includes(target)) await this.settle(target, links, [...passed, file])
    else {
      const message = `${shownPath(file.path)} redirects ${target ? 'in a circle' : 'to a page that does not exist'}`
      const isLost = !['external', 'unchecked', 'generated'].includes(lookup.status)
      for (const link of links)
        link.verdict = isLost
          ? { code: 'MISSING_TARGET', message }
          : { reason: 'The page redirects out of the site' }
    }
    return true
  }
}

/** The verdict on a fragment that is not simply an id, or the part of it that only the document can answer. */
async function beyondIds(link: PageLink, file: Entry, anchors: Anchors): Promise<Verdict | DocumentQuestion> {
  const { fragment } = link
  const view = viewOf(link)
  if (view && LINES.test(fragment)) return { link, fragment, asLines: true }
  if (view === 'lines')
    return { code: 'MISSING_TARGET', message: `${shownPath(file.path)} has only lines with ?plain=1` }

  const [visible, directive] = cut(fragment, ':~:')
  const [prefix] = cut(visible, '?')
  const isAnchored = anchors.has(visible) || (prefix !== '' && anchors.has(prefix))
  if (isAnchored && directive === undefined) return 'found'
  // Listings have very many such links, and asking the publisher may read the page again.
  if (!isAnchored && anchors.hasRange(prefix)) return FOR_A_SCRIPT
  const reason = anchors.rules.whyUnknown?.(percentDecode(prefix))
  if (reason) return { reason }
  if (isAnchored) return { link, fragment: `:~:${directive}` }
  if (prefix === '') return FOR_A_SCRIPT

  const meaning =
    PLAIN_NAME.test(prefix) || PASTED.test(prefix) ? 'id' : (await documents()).meaningOf(visible)
  if (meaning === 'selection') return { link, fragment }
  return meaning === 'script' && anchors.rules.runsScripts
    ? FOR_A_SCRIPT
    : anchors.faultOf(link, shownPath(file.path))
}
