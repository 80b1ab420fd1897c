import { cut } from '../../core/link.js'
import { type Page, syntaxOf } from '../formats/page.js'
import type { Link, Verdict } from '../graph/link.js'
import type { Site } from '../graph/site.js'
import { FLAVORS } from '../publishers/registry.js'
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

/** Where a page's meta refresh leads: a link whose target is set, or that is settled. */
export type FollowRedirect = (file: Entry, page: Page) => Link

/** Looks for the fragments of links in the files that they lead to. */
export class FragmentJudge {
  constructor(
    readonly site: Site,
    readonly followRedirect: FollowRedirect,
  ) {}

  anchorsOf(file: Entry, page: Page): Anchors {
    const isMarkdown = syntaxOf(file.name) === 'markdown'
    return new Anchors(page, isMarkdown ? FLAVORS[this.site.projects.of(file).flavor].idFor : undefined)
  }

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
    if (this.site.remembered(file)?.failure) return settleAll('unchecked')

    const syntax = syntaxOf(file.name)
    if (!syntax || syntax === 'data' || extensionOf(file.name) === '.svg')
      return ask(
        file,
        links.map((link) => ({ link, fragment: link.fragment, asLines: link.view !== 'page' })),
      )
    const page = await this.site.pageOf(file)
    if (page.failure)
      return settleAll({
        code: 'BAD_DOCUMENT',
        message: `${shownPath(file.path)} cannot be read: ${page.failure}`,
      })

    const anchors = this.anchorsOf(file, page)
    const open = links.filter((link) => {
      if (link.view !== 'lines' && anchors.has(link.fragment)) link.verdict = 'found'
      return !link.verdict
    })
    if (open.length === 0) return
    if (page.redirect !== undefined && (await this.#forward(file, page, open, redirects))) return
    const questions: Question[] = []
    for (const link of open) {
      const outcome = judge(link, file, page, anchors)
      if (typeof outcome === 'object' && 'link' in outcome) questions.push(outcome)
      else link.verdict = outcome
    }
    await ask(file, questions)
  }

  /** Whether the page leads to another, which then has settled the links. */
  async #forward(file: Entry, page: Page, links: Link[], redirects: number): Promise<boolean> {
    const { target, verdict } = this.followRedirect(file, page)
    if (target === file) return false
    if (target && redirects < MAX_REDIRECTS) await this.settle(target, links, redirects + 1)
    else {
      const message = `${shownPath(file.path)} redirects ${target ? 'in a circle' : 'to a page that does not exist'}`
      const isLost = target || typeof verdict === 'object'
      for (const link of links) link.verdict = isLost ? { code: 'MISSING_TARGET', message } : 'unchecked'
    }
    return true
  }
}

/** The verdict on a fragment that is not simply an id, or the part of it that only the document can answer. */
function judge(link: Link, file: Entry, page: Page, anchors: Anchors): Verdict | Question {
  const { fragment, view } = link
  if (view !== 'page' && LINES.test(fragment)) return { link, fragment, asLines: true }
  if (view === 'lines')
    return { code: 'MISSING_TARGET', message: `${shownPath(file.path)} has only lines with ?plain=1` }

  const [visible, directive] = cut(fragment, ':~:')
  const [prefix] = cut(visible, '?')
  const isAnchored = anchors.has(visible) || (prefix !== '' && anchors.has(prefix))
  if (isAnchored && directive === undefined) return 'found'
  if (page.hasIncludes) return 'unchecked'
  if (isAnchored) return { link, fragment: `:~:${directive}` }
  if (SELECTS.test(visible)) return { link, fragment }
  if (FOR_A_SCRIPT.test(prefix || visible) || anchors.hasRange(prefix)) return 'unchecked'
  return anchors.faultOf(link, shownPath(file.path))
}

/** Most sites have no such link, and never load a parser. */
async function ask(file: Entry, questions: Question[]): Promise<void> {
  if (questions.length > 0) await (await import('./documents.js')).askDocument(file, questions)
}
