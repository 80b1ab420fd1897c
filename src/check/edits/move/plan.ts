// What a move is going to do, and the proof in memory that it loses no link.
import { isFault, type PageLink, targetOf, type Use } from '../../graph/link.js'
import type { Inspection, InspectOptions } from '../../inspect.js'
import type { Entry } from '../../workspace/entry.js'
import { type Rename, renamed } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import type { Storage } from '../../workspace/storage.js'
import { fragmentOf } from '../retarget.js'
import type { Revision } from '../revision.js'
import type { MovedPage } from './redirects.js'

/** A link, or other text that names a file. Its place is the one that it has before the edits, in the moved file. */
export interface Place {
  file: string
  line: number
  column: number
  link: string
}

/** Something that the move may break, and that is left as it is. */
export interface Doubt extends Place {
  reason: string
  suggestion?: string | undefined
}

/** Inspects the whole repository, in a tree that has the move behind it or not. */
export type Inspector = (view: InspectOptions, tree: 'old' | 'new') => Promise<Inspection>

export interface Plan {
  /** The files before the move. */
  before: Inspection
  /** Missing when a heading moves. */
  rename: Rename | undefined
  /** Whether the file was moved, or the heading reworded, by hand. */
  wasMade: boolean
  revision: Revision
  /** The new address of each link that gets one. */
  relinks: Map<Use, string>
  doubts: Map<Use, Omit<Doubt, keyof Place>>
  /** The imports and the rules of redirects that are rewritten. */
  mended: (Place & { now: string })[]
  /** What is to be looked at in a configuration that was edited by hand. */
  inSettings: Doubt[]
  /** Where a link has to lead, if not to the file that it did. */
  targets?: Map<Use, string>
  /** The links whose target the plan could change. Only their pages need a proof. */
  atRisk: Use[]
  /** The pages that move. */
  pages: MovedPage[]
  /** How other people's links can be kept alive. */
  redirect: string | undefined
}

export const placeOf = ({ source, link, line, column }: Use, rename: Rename | undefined): Place => ({
  file: shownPath(renamed(source.file.path, rename)),
  line,
  column,
  link: link.href,
})

const keyOf = (path: string, { kind }: PageLink, href: string): string => `${path}\0${kind}\0${href}`

function whyOtherPart(old: PageLink, now: PageLink): string | undefined {
  const [was, is] = [fragmentOf(old), fragmentOf(now)]
  if (was === is) return undefined
  return was === '' ? `It would lead to #${is}` : `It would no longer lead to #${was}`
}

function whyLost(old: PageLink, now: PageLink | undefined, target: string): string | undefined {
  if (!now)
    return old.kind === 'navigation'
      ? 'The navigation has no way to name its new place'
      : 'It cannot be rewritten where it stands'
  const reached: Entry | undefined = targetOf(now)
  const { verdict } = now
  if (reached?.path === target && (verdict === 'found' || old.verdict !== 'found')) return undefined
  if (typeof verdict === 'object') return isFault(verdict) ? verdict.message : verdict.reason
  return `It would lead to ${reached ? shownPath(reached.path) : 'another site'}`
}

/** The links that worked, and that would not reach the same target in `storage`, where the plan is carried out. */
export async function lostLinks(plan: Plan, storage: Storage, inspect: Inspector): Promise<Doubt[]> {
  const { rename, relinks, doubts, targets, atRisk } = plan
  const pages = new Set(atRisk.map(({ source }) => renamed(source.file.path, rename)))
  const after = await inspect(
    { storage, keepsAll: true, defersVerdicts: true, checks: ({ path }) => pages.has(path) },
    'new',
  )
  const links = new Map<string, PageLink>()
  for (const { source, link } of after.graph.uses()) links.set(keyOf(source.file.path, link, link.href), link)
  const checked = new Set(after.sources.map(({ file }) => file.path))

  function linkAfter(use: Use): PageLink | undefined {
    const { source, link } = use
    return links.get(keyOf(renamed(source.file.path, rename), link, relinks.get(use) ?? link.href))
  }
  await after.settle([...new Set(atRisk.flatMap((use) => linkAfter(use) ?? []))])

  return atRisk.flatMap((use) => {
    const { source, link } = use
    const target = targetOf(link)
    const path = renamed(source.file.path, rename)
    // The links of a symbolic link are those of the file behind it, and are proved there.
    if (!target || doubts.has(use) || source.file.isLink) return []
    const now = linkAfter(use)
    if (!now && !checked.has(path) && link.kind !== 'navigation') return []
    const reason =
      whyLost(link, now, targets?.get(use) ?? renamed(target.path, rename)) ??
      (rename && now && whyOtherPart(link, now))
    return reason ? { ...placeOf(use, rename), reason } : []
  })
}
