import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { type Page, syntaxOf } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import type { Link, Verdict } from '../graph/link.js'
import type { Entry } from '../workspace/entry.js'
import { extensionOf, shownPath } from '../workspace/paths.js'
import { Anchors } from './anchors.js'
import type { Question } from './documents.js'

/** As many as browsers follow. */
const MAX_REDIRECTS = 20
const LINES = /^L\d/
/** A route, parameters without a prefix, or pairs. */
const FOR_A_SCRIPT = /^[!/?]|=/
/** The conventions that select something in a page without an id. */
const SELECTS = /^(:words:|xpath:|xpointer\(|element\(|xmlns\(|!s-?\d*!|\(\d+\)$)/

const viewOf = ({ lookup }: Link) => (lookup.status === 'found' ? lookup.view : undefined)

/** Looks for the fragments of links in the files that they lead to. */
export class FragmentJudge {
  constructor(
    readonly graph: Graph,
    readonly read: (file: Entry) => Promise<Page>,
  ) {}

  /** Gives each link its verdict. They all lead to `file`. */
  async settle(file: Entry, links: Link[], redirects = 0): Promise<void> {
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
    if (!syntax || syntax === 'data' || extensionOf(file.name) === '.svg')
      return ask(
        file,
        links.map((link) => ({ link, fragment: link.fragment, asLines: viewOf(link) !== undefined })),
      )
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
    if (open.length === 0) return
    if (page.redirect !== undefined && (await this.#forward(file, page, open, redirects))) return
    const questions: Question[] = []
    for (const link of open) {
      const outcome = judge(link, file, anchors)
      if (typeof outcome === 'object' && 'link' in outcome) questions.push(outcome)
      else link.verdict = outcome
    }
    await ask(file, questions)
  }

  /** Whether the page leads to another, which then has settled the links. */
  async #forward(file: Entry, page: Page, links: Link[], redirects: number): Promise<boolean> {
    const source = this.graph.sourceOf(file) ?? { file, syntax: 'html', top: file.root }
    const { lookup } = this.graph.resolve(page.redirect as string, source)
    const target = lookup.status === 'found' ? lookup.entry : undefined
    if (target === file) return false
    if (target && redirects < MAX_REDIRECTS) await this.settle(target, links, redirects + 1)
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
function judge(link: Link, file: Entry, anchors: Anchors): Verdict | Question {
  const { fragment } = link
  const view = viewOf(link)
  if (view && LINES.test(fragment)) return { link, fragment, asLines: true }
  if (view === 'lines')
    return { code: 'MISSING_TARGET', message: `${shownPath(file.path)} has only lines with ?plain=1` }

  const [visible, directive] = cut(fragment, ':~:')
  const [prefix] = cut(visible, '?')
  const isAnchored = anchors.has(visible) || (prefix !== '' && anchors.has(prefix))
  if (isAnchored && directive === undefined) return 'found'
  const reason = anchors.rules.whyUnknown?.(percentDecode(prefix))
  if (reason) return { reason }
  if (isAnchored) return { link, fragment: `:~:${directive}` }
  if (SELECTS.test(visible)) return { link, fragment }
  if (FOR_A_SCRIPT.test(prefix || visible) || anchors.hasRange(prefix))
    return { reason: 'Only a script reads such a fragment' }
  return anchors.faultOf(link, shownPath(file.path))
}

/** Most sites have no such link, and never load a parser. */
async function ask(file: Entry, questions: Question[]): Promise<void> {
  if (questions.length > 0) await (await import('./documents.js')).askDocument(file, questions)
}
