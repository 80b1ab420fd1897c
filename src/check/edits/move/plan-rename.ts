// Plans the move of a file or a folder.
import { resolve } from 'node:path'
import { isRelative } from '../../graph/address.js'
import type { Graph } from '../../graph/graph.js'
import { isFault, type PageLink, targetOf, type Use } from '../../graph/link.js'
import type { Inspection } from '../../inspect.js'
import { disk } from '../../workspace/disk.js'
import { type Entry, entryAt } from '../../workspace/entry.js'
import { stepsOf } from '../../workspace/lookup.js'
import { isAtOrBelow, planned, type Rename, renamed, reversed } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import type { SourceFile } from '../../workspace/sources.js'
import type { Storage } from '../../workspace/storage.js'
import { rebased, type SiteHabits } from '../respell.js'
import { habitsOf, habitsOfSite, retarget, whereaboutsOf } from '../retarget.js'
import { Revision } from '../revision.js'
import type { Rewrite } from '../write.js'
import { bareName, nameInLinks, riskOf } from './at-risk.js'
import { doubtsInSettings, settingsBefore } from './edited-settings.js'
import { mendNonLinks } from './non-links.js'
import type { Inspector, Plan } from './plan.js'
import { type MovedPage, redirectAdvice } from './redirects.js'
import { pagesLeaving, refuseToUnpublish } from './sites.js'

const wanted = ({ folder, names }: { folder: Entry; names: string[] }): string =>
  resolve(folder.path, ...names)

/** How many folders lie between a page and the top of its site, or else of its repository. */
function depthOf(file: Entry, graph: Graph): number {
  const [address = `/${file.pathFrom(file.root)}`] = whereaboutsOf(file, graph).addresses
  return address.split('/').length - 2
}

class RenamePlanner {
  readonly plan: Plan
  readonly #sources: Map<string, SourceFile>
  readonly #siteHabits: SiteHabits

  constructor(
    readonly rename: Rename,
    wasMade: boolean,
    before: Inspection,
    readonly after: Inspection,
    uses: Use[],
  ) {
    this.#sources = new Map(after.sources.map((source) => [source.file.path, source]))
    this.#siteHabits = habitsOfSite(uses)
    const pages = this.#movedPages(before)
    const isAtRisk = this.#changesOwners(before) ? () => true : riskOf(rename, pages)
    this.plan = {
      before,
      rename,
      pages,
      wasMade,
      revision: new Revision(),
      relinks: new Map(),
      doubts: new Map(),
      mended: [],
      inSettings: [],
      atRisk: uses.filter(isAtRisk),
      redirect: redirectAdvice(pages, after.graph),
    }
  }

  /** Decides what becomes of each link that is at risk. */
  async respellLinks(): Promise<this> {
    const { before, atRisk } = this.plan
    await before.settle([...new Set(atRisk.map(({ link }) => link))])
    for (const use of atRisk)
      if (!use.source.file.isLink && use.link.kind !== 'undefined-reference') this.#take(use)
    this.plan.mended = mendNonLinks(this.plan, this.rename, this.after)
    return this
  }

  /** Whether a page that had an address has none at its new place. */
  unpublishesPage(): boolean {
    return this.plan.pages.some(({ old, now }) => old.address !== undefined && now.address === undefined)
  }

  #moves({ path }: Entry): boolean {
    return isAtOrBelow(path, this.rename.from)
  }

  #take(use: Use): void {
    const target = targetOf(use.link)
    if (!target) this.#takeUnresolved(use)
    else if (this.#moves(target) || (this.#moves(use.source.file) && use.link.path !== ''))
      this.#follow(use, target)
  }

  /** A configuration is no page to check, so it has no source of its own. */
  #sourceAfter({ source, link }: Use): SourceFile | undefined {
    const path = renamed(source.file.path, this.rename)
    const known = this.#sources.get(path)
    const root = this.after.sources[0]?.file.root
    const file = known || link.kind !== 'navigation' ? undefined : root && entryAt(path, root)
    return known ?? (file && { ...source, file, top: file.root })
  }

  #resolvedAfter(use: Use, href: string): PageLink | undefined {
    const source = this.#sourceAfter(use)
    return source && this.after.graph.resolve(href, source, use.link.kind)
  }

  #follow(use: Use, old: Entry): void {
    const { link } = use
    const { before, doubts, revision, wasMade } = this.plan
    const source = this.#sourceAfter(use)
    const target = source && entryAt(renamed(old.path, this.rename), source.file.root)
    if (!source) doubts.set(use, { reason: 'Links are not checked where its file goes' })
    // Without a target, the proof names the link.
    if (!source || !target) return
    const reached = targetOf(this.after.graph.resolve(link.href, source, link.kind))
    if (wasMade && reached?.path === target.path) return

    const habits = habitsOf(use, revision.textOf(use.source.file), this.#siteHabits)
    // The navigation may have to change before a page is published, so a spelling may be right that is not proved yet.
    const { proved, likeliest } = retarget({
      link,
      before: before.graph,
      source,
      target,
      now: this.after.graph,
      habits,
    })
    const href = proved ?? likeliest
    if (wasMade && reached) {
      const reason = `It leads to ${shownPath(reached.path)}, and before the move it would have led to ${shownPath(old.path)}`
      doubts.set(use, { reason, suggestion: href })
    } else if (href !== undefined) this.#relink(use, href)
  }

  /** A link that reaches no file: it is dead, leaves the files, or cannot be judged. */
  #takeUnresolved(use: Use): void {
    const { source, link } = use
    const { href, path, verdict, lookup } = link
    const { doubts, revision, wasMade } = this.plan
    const isFromItsFolder = isRelative(href) && /^[^/#?{@]/.test(href) && this.#moves(source.file)
    const namesIt = stepsOf(path).names.some((name) => bareName(name) === nameInLinks(this.rename.from))
    if (!isFromItsFolder && !namesIt) return
    if (isFault(verdict)) {
      if (lookup.status === 'wrong-case' && !wasMade)
        doubts.set(use, {
          reason: 'It has the wrong case, and works only on some systems. Mend it with check --fix',
        })
      // A summary that was mended by hand leaves the page unbuilt at its old place.
      else if (lookup.status === 'dead' && wasMade && !targetOf(this.#resolvedAfter(use, href) ?? link))
        doubts.set(use, { reason: 'It is dead, and may have worked before the move. Try check --fix' })
      return
    }

    const moved = (file: string): string => renamed(file, this.rename)
    const habits = habitsOf(use, revision.textOf(source.file), this.#siteHabits)
    const outward = isFromItsFolder ? this.#outward(use) : undefined
    const same = outward ?? (isFromItsFolder ? rebased(href, source.file.path, moved, habits) : href)
    const reachesSame = (spelling: string): boolean => {
      const now = this.#resolvedAfter(use, spelling)?.lookup
      // A file that git ignores is not there until a build writes it, but its place is known.
      if (lookup.status === 'missing')
        return now?.status === 'missing' && wanted(now) === moved(wanted(lookup))
      const isKnown = outward !== undefined || lookup.status === 'external' || lookup.status === 'generated'
      return isKnown && now?.status === lookup.status
    }
    if (wasMade && (this.#resolvedAfter(use, href)?.lookup.status === 'found' || reachesSame(href))) return
    if (same !== href && reachesSame(same)) this.#relink(use, same)
    else if (same !== href || (namesIt && !isFromItsFolder && lookup.status !== 'external')) {
      const reason = typeof verdict === 'object' ? verdict.reason : 'It leads out of the files'
      doubts.set(use, { reason, suggestion: same === href ? undefined : same })
    }
  }

  /** A link that climbs out of its site or its repository, as `../../issues` does, from the page's new depth. */
  #outward(use: Use): string | undefined {
    const { source, link } = use
    const now = this.#sourceAfter(use)
    const [climb] = /^(\.\.\/)*/.exec(link.href) as RegExpExecArray
    const steps = climb.length / '../'.length - depthOf(source.file, this.plan.before.graph)
    if (!now || steps <= 0) return undefined
    return '../'.repeat(steps + depthOf(now.file, this.after.graph)) + link.href.slice(climb.length)
  }

  #relink(use: Use, href: string): void {
    if (href === use.link.href) return
    this.plan.relinks.set(use, this.plan.revision.relink(use, href) ?? href)
  }

  /** Whether a page that stays gets another generator, as when a configuration moves. */
  #changesOwners({ sources, graph }: Inspection): boolean {
    return sources.some(({ file }) => {
      const now = this.#sources.get(file.path)?.file
      return now && graph.publishers.jobFor(file).flavor !== this.after.graph.publishers.jobFor(now).flavor
    })
  }

  #movedPages(before: Inspection): MovedPage[] {
    return before.sources.flatMap(({ file, syntax }) => {
      const now = this.#moves(file) ? this.#sources.get(renamed(file.path, this.rename))?.file : undefined
      if (!now || (syntax !== 'markdown' && syntax !== 'html')) return []
      return {
        old: { address: whereaboutsOf(file, before.graph).addresses[0], file: file.path },
        now: { address: whereaboutsOf(now, this.after.graph).addresses[0], file: now },
        site: before.graph.publishers.siteOf(file),
      }
    })
  }
}

/** If the move was made by hand, the tree before it is the one in memory. */
export async function planRename(
  rename: Rename,
  wasMade: boolean,
  inspect: Inspector,
): Promise<{ plan: Plan; uses: Use[] }> {
  const inspectOld = (storage: Storage): Promise<Inspection> =>
    inspect({ storage, keepsAll: true, defersVerdicts: true }, 'old')
  function inspectNew(rewrites: Rewrite[]): Promise<Inspection> {
    const contents = rewrites.map(({ path, after }) => [renamed(path, rename), after] as const)
    return inspect({ storage: planned(wasMade ? undefined : rename, contents), checks: () => false }, 'new')
  }
  let before = await inspectOld(wasMade ? planned(reversed(rename)) : disk)
  const after = await inspectNew([])
  const isFolder = !before.sources.some(({ file }) => file.path === rename.from)
  const settings = wasMade && isFolder ? settingsBefore(rename, before, after) : new Map<string, undefined>()
  const restored = new Map(
    [...settings].flatMap(([path, content]) => (content ? [[path, content] as const] : [])),
  )
  if (restored.size > 0) before = await inspectOld(planned(reversed(rename), restored))
  const uses = [...before.graph.uses()].filter(({ source }) => !restored.has(source.file.path))
  const plannerFor = (tree: Inspection): Promise<RenamePlanner> =>
    new RenamePlanner(rename, wasMade, before, tree, uses).respellLinks()

  let planner = await plannerFor(after)
  // mdBook publishes only what its summary names, so a page gets its new address once that is rewritten. A link that
  // a redirect brings to its page stays as it is, once the redirect is rewritten.
  const hasRedirects = planner.plan.mended.some(({ file }) => file.endsWith('_redirects'))
  if (planner.unpublishesPage() || hasRedirects)
    planner = await plannerFor(await inspectNew(planner.plan.revision.rewrites()))
  if (!wasMade) refuseToUnpublish(pagesLeaving(rename, before, planner.after), rename)
  return { plan: { ...planner.plan, inSettings: doubtsInSettings(settings, rename, after) }, uses }
}
