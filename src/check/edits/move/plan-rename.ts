// Plans the move of a file or a folder.
import { basename, dirname } from 'node:path'
import { isRelative } from '../../graph/address.js'
import { isFault, type Use } from '../../graph/link.js'
import type { Inspection } from '../../inspect.js'
import { disk } from '../../workspace/disk.js'
import { type Entry, foldName } from '../../workspace/entry.js'
import { stepsOf } from '../../workspace/lookup.js'
import { isAtOrBelow, planned, type Rename, renamed, reversed } from '../../workspace/overlay.js'
import { pathBetween, shownPath, withoutExtension } from '../../workspace/paths.js'
import type { Source } from '../../workspace/sources.js'
import { rebased } from '../respell.js'
import { type Addressing, habitsOf, prefersDot, retarget, targetOf, whereaboutsOf } from '../retarget.js'
import { Revision } from '../revision.js'
import type { Inspector, Plan } from './plan.js'

const INDEX = /^(_?index|readme)$/

const bareName = (name: string): string => foldName(withoutExtension(name))

/** The name by which an address would know the file or folder. */
function nameInLinks(path: string): string {
  const name = bareName(basename(path))
  return INDEX.test(name) ? bareName(basename(dirname(path))) : name
}

const entryAt = (path: string, root: Entry): Entry | undefined => root.at(pathBetween(root.path, path))

class RenamePlanner {
  readonly plan: Plan
  readonly #sources: Map<string, Source>
  readonly #startsWithDot: boolean

  constructor(
    readonly rename: Rename,
    wasMade: boolean,
    before: Inspection,
    readonly after: Inspection,
    uses: Use[],
  ) {
    const revision = new Revision()
    this.plan = {
      before,
      rename,
      wasMade,
      revision,
      relinks: new Map(),
      doubts: new Map(),
      redirect: undefined,
    }
    this.#sources = new Map(after.sources.map((source) => [source.file.path, source]))
    this.#startsWithDot = prefersDot(uses)
    for (const use of uses)
      if (!use.source.file.isLink && use.link.kind !== 'undefined-reference') this.#take(use)
    this.plan.redirect = this.#redirect()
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
  #sourceAfter({ source, link }: Use): Source | undefined {
    const path = renamed(source.file.path, this.rename)
    const known = this.#sources.get(path)
    const root = this.after.sources[0]?.file.root
    const file = known || link.kind !== 'navigation' ? undefined : root && entryAt(path, root)
    return known ?? (file && { ...source, file, top: file.root })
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

    const habits = habitsOf(use, revision.textOf(use.source.file), this.#startsWithDot)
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
      return
    }

    const moved = (file: string): string => renamed(file, this.rename)
    const habits = habitsOf(use, revision.textOf(source.file), this.#startsWithDot)
    const same = isFromItsFolder ? rebased(href, source.file.path, moved, habits) : href
    const now = this.#sourceAfter(use)
    const answerTo = (spelling: string) =>
      now && this.after.graph.resolve(spelling, now, link.kind).lookup.status
    // `../../issues` on GitHub, or a page that a build makes: the publisher knows the place, and the way there changes.
    const isKnown = lookup.status === 'external' || lookup.status === 'generated'
    if (wasMade && (answerTo(href) === 'found' || (isKnown && answerTo(href) === lookup.status))) return
    if (isKnown && same !== href && answerTo(same) === lookup.status) this.#relink(use, same)
    else if (same !== href || (namesIt && !isFromItsFolder && lookup.status !== 'external')) {
      const reason = 'reason' in lookup ? lookup.reason : 'It leads out of the files'
      doubts.set(use, { reason, suggestion: same === href ? undefined : same })
    }
  }

  #relink(use: Use, href: string): void {
    if (href === use.link.href) return
    this.plan.relinks.set(use, this.plan.revision.relink(use, href) ?? href)
  }

  /** The advice is given for the first page whose address changes. */
  #redirect(): string | undefined {
    const { before } = this.plan
    const advice = before.sources.flatMap(({ file, syntax }) => {
      const now = this.#moves(file) ? this.#sources.get(renamed(file.path, this.rename))?.file : undefined
      if (!now || (syntax !== 'markdown' && syntax !== 'html')) return []
      const [oldAddress] = whereaboutsOf(file, before.graph).addresses
      const [address] = whereaboutsOf(now, this.after.graph).addresses
      if (address !== undefined && address === oldAddress) return []
      return () =>
        (this.after.graph.publishers.of(now) as Addressing).redirectFor?.(
          { address: oldAddress, file: file.path },
          { address, file: now },
        ) ??
        (syntax === 'html'
          ? `Leave a page at ${shownPath(file.path)} with <meta http-equiv="refresh" content="0; url=${encodeURI(pathBetween(dirname(file.path), now.path))}">.`
          : `Nothing redirects from a file of a repository. Leave a short ${shownPath(file.path)} that links to ${shownPath(now.path)}.`)
    })
    const others = advice.length - 1
    return (
      advice[0] &&
      advice[0]() + (others > 0 ? ` Do the same for ${others} more ${others === 1 ? 'page' : 'pages'}.` : '')
    )
  }
}

/** If the move was made by hand, the tree before it is the one in memory. */
export async function planRename(
  rename: Rename,
  wasMade: boolean,
  inspect: Inspector,
): Promise<{ plan: Plan; uses: Use[] }> {
  const before = await inspect({ storage: wasMade ? planned(reversed(rename)) : disk, keepsAll: true }, 'old')
  const after = await inspect({ storage: wasMade ? disk : planned(rename), checks: () => false }, 'new')
  const uses = [...before.graph.uses()]
  return { plan: new RenamePlanner(rename, wasMade, before, after, uses).plan, uses }
}
