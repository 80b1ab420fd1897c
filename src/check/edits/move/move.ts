// `hpurl move`: plan, prove in memory, write.
import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { invalidOption } from '../../../base/options.js'
import { isFault, linkKey, type Use } from '../../graph/link.js'
import { inspect } from '../../inspect.js'
import type { SharedPages } from '../../pages.js'
import { baselineText, readBaseline } from '../../reports/baseline.js'
import type { CheckOptions } from '../../types.js'
import { isAtOrBelow, planned, type Rename, renamed, reversed } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import { readBytes } from '../../workspace/read.js'
import { checkReplaceable } from '../../workspace/replace-file.js'
import { repositoryOf } from '../../workspace/sources.js'
import { type FileChange, patchOf } from '../patch.js'
import type { Rewrite } from '../write.js'
import { finishMove, readJournal, writeMove } from './journal.js'
import { mentionsOf } from './mentions.js'
import { requestOf } from './operands.js'
import { lastCommitWith } from './past.js'
import { type Doubt, type Inspector, lostLinks, type Place, type Plan, placeOf } from './plan.js'
import { planRename } from './plan-rename.js'

export type MoveOptions = Pick<
  CheckOptions,
  'root' | 'site' | 'flavor' | 'routes' | 'cleanUrls' | 'baseline' | 'dryRun' | 'jobs'
> & {
  /** Folders that are checked as sites of their own. */
  paths?: string[] | undefined
}

export interface MoveReport {
  from: string
  to: string
  /** `made` if it had been made by hand, and `refused` if it would lose links. Then nothing was changed. */
  outcome: 'moved' | 'made' | 'refused'
  rewritten: (Place & { now: string })[]
  unsure: Doubt[]
  /** The links that worked, and for which no spelling was found that still would. */
  lost: Doubt[]
  redirect?: string | undefined
  /** With `dryRun`. */
  diff?: string
}

const byPlace = (a: Place, b: Place): number =>
  a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1

/** The old faults stay old under their new names. */
function baselineAfter(path: string, { rename, relinks }: Plan): Rewrite[] {
  if (!existsSync(path)) return []
  const respelled = new Map<string, string>()
  for (const [{ source, link }, href] of relinks)
    if (isFault(link.verdict)) respelled.set(linkKey(source.file.path, link.href), href)
  const listed = readBaseline(path)
  const faults = listed.map((fault) => ({
    ...fault,
    file: shownPath(renamed(resolve(fault.file), rename)),
    link: respelled.get(linkKey(resolve(fault.file), fault.link)) ?? fault.link,
  }))
  const text = baselineText(faults, renamed(path, rename))
  return text === baselineText(listed, path)
    ? []
    : [{ path, before: readBytes(path), after: Buffer.from(text) }]
}

/** A diff knows no folders, so it renames each file. */
const filesAt = (path: string): string[] =>
  lstatSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path]

function diffOf(rename: Rename | undefined, rewrites: Rewrite[], top: string): string {
  const changes = new Map<string, FileChange>()
  for (const from of rename ? filesAt(rename.from) : [])
    changes.set(renamed(from, rename), { from, to: renamed(from, rename) })
  for (const { path, ...content } of rewrites)
    changes.set(path, { from: path, to: path, ...changes.get(path), content })
  return patchOf(
    [...changes.values()].sort((a, b) => (a.from < b.from ? -1 : 1)),
    top,
  )
}

function doubtsOf(plan: Plan, uses: Use[], brokenLinks: Set<string>, baseline: string | undefined): Doubt[] {
  const { rename, doubts, before } = plan
  const root = before.sources[0]?.file.root
  const reason = 'It is a symbolic link, and would lead nowhere'
  const mentions = rename && root ? mentionsOf({ ...plan, rename }, root, uses, baseline) : []
  return [
    ...[...doubts].map(([use, doubt]) => ({ ...placeOf(use, rename), ...doubt })),
    ...plan.inSettings.filter((doubt) => mentions.every((mention) => byPlace(doubt, mention) !== 0)),
    ...[...brokenLinks].map((path) => ({ file: shownPath(path), line: 1, column: 1, link: '', reason })),
    ...mentions,
  ].sort(byPlace)
}

function inspectorFor(
  root: string,
  rename: Rename | undefined,
  { paths = [], ...options }: MoveOptions,
): Inspector {
  const shared: SharedPages = new Map()
  const sites = paths
    .map((path) => resolve(path))
    .filter((path) => isAtOrBelow(path, root) && existsSync(path))
  return (view, tree) => {
    const given = sites.map((path) => renamed(path, rename && (tree === 'new' ? rename : reversed(rename))))
    return inspect([root, ...given], options, { shared, ...view })
  }
}

async function finish(
  root: string,
  operands: [string, string],
  { dryRun }: MoveOptions,
): Promise<MoveReport | undefined> {
  const journal = readJournal<MoveReport>(root)
  if (!journal) return undefined
  if (dryRun || journal.operands.join('\0') !== operands.join('\0')) {
    const command = journal.operands.map((operand) => `'${shownPath(resolve(root, operand))}'`).join(' ')
    invalidOption(`An earlier move was cut off. Finish it first: hpurl move ${command}`)
  }
  const edited = new Set(await finishMove(root, journal))
  const { rewritten, unsure } = journal.report
  const reason = 'Its file was edited while the move was cut off'
  const left = rewritten
    .filter(({ file }) => edited.has(file))
    .map(({ now, ...place }) => ({ ...place, reason, suggestion: now }))
  return {
    ...journal.report,
    rewritten: rewritten.filter(({ file }) => !edited.has(file)),
    unsure: [...unsure, ...left],
  }
}

/** Moves a file, a folder or a heading, and rewrites the links. Nothing is written unless every link is kept. */
export async function move(old: string, now: string, options: MoveOptions = {}): Promise<MoveReport> {
  const top = repositoryOf(process.cwd()) ?? process.cwd()
  const root = resolve(options.root ?? top)
  const operands: [string, string] = [relative(root, resolve(old)), relative(root, resolve(now))]
  const finished = await finish(root, operands, options)
  if (finished) return finished

  const request = requestOf(old, now, root)
  const inspector = inspectorFor(root, 'rename' in request ? request.rename : undefined, options)
  const { plan, uses } =
    'rename' in request
      ? await planRename(request.rename, request.wasMade, inspector)
      : await (await import('./plan-rewording.js')).planRewording(request.from, request.to, inspector)
  const { rename, wasMade, relinks, redirect } = plan
  const baseline = options.baseline && resolve(options.baseline)
  const rewrites = [...plan.revision.rewrites(), ...(baseline ? baselineAfter(baseline, plan) : [])].map(
    (rewrite) => ({
      ...rewrite,
      path: renamed(rewrite.path, rename),
    }),
  )

  const toRename = wasMade ? undefined : rename
  const storage = planned(
    toRename,
    rewrites.map(({ path, after }) => [path, after]),
  )
  const lost = (await lostLinks(plan, storage, inspector)).sort(byPlace)
  const report: MoveReport = {
    from: rename ? shownPath(rename.from) : old,
    to: rename ? shownPath(rename.to) : now,
    outcome: lost.length > 0 ? 'refused' : wasMade ? 'made' : 'moved',
    rewritten: [...relinks]
      .map(([use, href]) => ({ ...placeOf(use, rename), now: href }))
      .concat(plan.mended)
      .sort(byPlace),
    unsure: doubtsOf(plan, uses, storage.brokenLinks, baseline),
    lost,
    redirect,
  }
  // A slip in the old name looks like a move that was made by hand.
  if (rename && wasMade && report.rewritten.length === 0 && lastCommitWith(rename.from, root) === null)
    invalidOption(`There is no ${old} to move: no commit has it, and no link leads to it`)
  if (lost.length > 0) return { ...report, rewritten: [] }
  if (options.dryRun) return { ...report, diff: diffOf(toRename, rewrites, top) }
  for (const { path } of rewrites) checkReplaceable(shownPath(renamed(path, toRename && reversed(toRename))))
  await writeMove(root, { operands, rename: toRename, report }, rewrites)
  return report
}
