// Mends a link whose path worked before git renamed its target, or its own page.
import { dirname, relative, sep } from 'node:path'
import { linkKey, linksByKey, targetOf, type Use } from '../../graph/link.js'
import type { Inspection, InspectOptions } from '../../inspect.js'
import { treeAt } from '../../workspace/at-commit.js'
import { entryAt, foldName } from '../../workspace/entry.js'
import { stepsOf } from '../../workspace/lookup.js'
import { withoutExtension } from '../../workspace/paths.js'
import { habitsOf, habitsOfSite, retarget } from '../retarget.js'
import type { Revision } from '../revision.js'
import { type History, removes, type Step } from './history.js'

/** Each is a whole inspection of an old tree. A second run goes on with the links that are left. */
const MAX_TREES = 25
/** A link that worked before none of the last few steps that could have broken it is given up. */
const SUSPECTS_FOR_A_LINK = 3

/** A new address for a link, and what shows that it is the right one. */
export interface Mend {
  href: string
  proof: string
}

/** A name as it may stand in an address: without its extension, its case, and the number that orders it. */
const bareName = (name: string): string => foldName(withoutExtension(name)).replace(/^[\d\s._-]+(?=\D)/, '')

/** For each name of a file or a folder, the steps that took such a one away, newest first. */
function removalsByName({ steps, top }: History): Map<string, Set<number>> {
  const removals = new Map<string, Set<number>>()
  for (const [at, step] of steps.entries()) {
    for (const path of step.touched.keys()) {
      if (!removes(step, path)) continue
      const names = relative(top, path).split(sep).map(bareName)
      for (const name of [...names, names.slice(-2).join('/')])
        removals.set(name, (removals.get(name) ?? new Set()).add(at))
    }
  }
  return removals
}

/** The steps that may have broken each link: those that removed its last name, and those that moved its page. */
function suspectsOf(uses: Use[], history: History): Map<number, Use[]> {
  const removals = removalsByName(history)
  const movesOf = new Map<string, number[]>()
  const suspects = new Map<number, Use[]>()
  for (const use of uses) {
    const { path } = use.source.file
    const moves =
      movesOf.get(path) ??
      [...history.changesOf(path)].flatMap(({ at, change: { old, path: now } }) =>
        old && now && dirname(old.path) !== dirname(now) ? at : [],
      )
    movesOf.set(path, moves)
    const names = stepsOf(use.link.path).names.map(bareName)
    const removed = removals.get(names.slice(-2).join('/')) ?? removals.get(names.at(-1) ?? '') ?? []
    for (const at of [...new Set([...removed, ...moves])].sort((a, b) => a - b).slice(0, SUSPECTS_FOR_A_LINK))
      suspects
        .set(at, suspects.get(at) ?? [])
        .get(at)
        ?.push(use)
  }
  return suspects
}

export interface RenameSearch {
  history: History
  now: Inspection
  revision: Revision
  /** Inspects the same paths, and these too, in another tree. */
  inspectAt(view: InspectOptions, morePaths: string[]): Promise<Inspection>
}

async function mendsBefore(at: number, uses: Use[], search: RenameSearch): Promise<Map<Use, Mend>> {
  const { history, now, revision, inspectAt } = search
  const step = history.steps[at] as Step
  const pages = new Set(uses.map(({ source }) => source.file.path))
  const oldPaths = new Map([...pages].map((path) => [path, history.pathBefore(path, at)]))
  const oldPages = new Set([...oldPaths.values()].filter((path) => path !== undefined))
  const mends = new Map<Use, Mend>()
  if (oldPages.size === 0) return mends
  const { storage } = treeAt(history.top, step.parent, { findsRenames: false })
  const before = await inspectAt(
    { storage, keepsAll: true, checks: ({ path }) => oldPages.has(path) },
    [...oldPages].filter((path) => !pages.has(path)),
  )
  const oldUses = [...before.graph.uses()]
  const oldLinks = linksByKey(oldUses)
  const siteHabits = habitsOfSite(oldUses)

  for (const use of uses) {
    const { source } = use
    const oldPath = oldPaths.get(source.file.path)
    const link = oldPath ? oldLinks.get(linkKey(oldPath, use.link.href)) : undefined
    const old = link && targetOf(link)
    if (!oldPath || !link || !old) continue
    const { root } = source.file
    const trail =
      old.kind === 'folder'
        ? history.folderTrailOf(old.path, at, (path) => entryAt(path, root) !== undefined)
        : history.trailOf(old.path, at)
    const target = trail && entryAt(trail.path, root)
    const proofs = [...(trail?.proofs ?? []), ...(history.trailOf(oldPath, at)?.proofs ?? [])]
    if (!target || proofs.length === 0) continue
    const habits = habitsOf(use, revision.textOf(source.file), siteHabits)
    const { proved } = retarget({ link, before: before.graph, source, target, now: now.graph, habits })
    if (proved) mends.set(use, { href: proved, proof: [...new Set(proofs)].join('; ') })
  }
  return mends
}

/** The mends that git proves, and whether some steps were not looked into. */
export async function followRenames(
  uses: Use[],
  search: RenameSearch,
): Promise<{ mends: Map<Use, Mend>; isCutShort: boolean }> {
  const mends = new Map<Use, Mend>()
  let trees = 0
  for (const [at, suspected] of [...suspectsOf(uses, search.history)].sort(([a], [b]) => a - b)) {
    const open = suspected.filter((use) => !mends.has(use))
    if (open.length === 0) continue
    if (++trees > MAX_TREES) return { mends, isCutShort: true }
    for (const [use, mend] of await mendsBefore(at, open, search)) mends.set(use, mend)
  }
  return { mends, isCutShort: false }
}
