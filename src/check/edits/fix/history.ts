// The way from the working tree back through the commits of the branch, one step at a time.
import { basename, dirname } from 'node:path'
import { findCommit } from '../../workspace/git.js'
import { changesBy, changesSince, type GitChange, lastCommits } from '../../workspace/git-changes.js'
import { isAtOrBelow } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import { repositoryOf } from '../../workspace/sources.js'

const MAX_COMMITS = 2000

/** A commit, or the changes that are not committed yet. */
export interface Step {
  /** As a report names it. */
  name: string
  /** The commit that it starts from. */
  parent: string
  /** Each file that it changed, by its path before and after. */
  touched: Map<string, GitChange>
  /** Its changes with their renames, which take git a while to find. */
  changes(): GitChange[]
}

/** Where a file or folder has gone, and the steps that show it. */
export interface Trail {
  path: string
  proofs: string[]
}

function stepOf(name: string, parent: string, plain: GitChange[], withRenames: () => GitChange[]): Step {
  const touched = new Map<string, GitChange>()
  for (const change of plain)
    for (const path of [change.old?.path, change.path]) if (path) touched.set(path, change)
  let changes: GitChange[] | undefined
  return { name, parent, touched, changes: () => (changes ??= withRenames()) }
}

export const removes = ({ touched }: Step, path: string): boolean =>
  touched.get(path)?.old?.path === path && touched.get(path)?.path !== path

export const adds = ({ touched }: Step, path: string): boolean =>
  touched.get(path)?.path === path && touched.get(path)?.old?.path !== path

/** Among files with the same content git pairs any, so such a pair counts only if the name stayed. */
function renamedBy(step: Step, path: string): string | undefined {
  const changes = step.changes()
  const change = changes.find(({ old }) => old?.path === path)
  const hasTwin = changes.some(
    (other) => other !== change && other.old?.blob === change?.old?.blob && other.old?.path !== other.path,
  )
  return change?.path && (!hasTwin || basename(change.path) === basename(path)) ? change.path : undefined
}

/** The one place to which all the renamed files of a folder went together. */
function folderRenamedBy(step: Step, folder: string): string | undefined {
  const places = new Set<string | undefined>()
  for (const { old, path } of step.changes()) {
    if (!old || !path || !isAtOrBelow(old.path, folder)) continue
    const rest = old.path.slice(folder.length)
    places.add(path.endsWith(rest) ? path.slice(0, -rest.length) : undefined)
  }
  const [place] = places
  return places.size === 1 && place !== folder && place !== dirname(folder) ? place : undefined
}

export class History {
  /** Newest first. */
  readonly steps: Step[]

  private constructor(
    readonly top: string,
    head: string,
  ) {
    const uncommitted = changesSince(top, head)
    this.steps = [
      stepOf('A change that is not committed', head, uncommitted, () => uncommitted),
      ...lastCommits(top, MAX_COMMITS).map(({ id, changes }) =>
        stepOf(`Commit ${id.slice(0, 7)}`, `${id}^`, changes, () => changesBy(top, id)),
      ),
    ]
  }

  /** Nothing outside a repository, or in one without a commit. */
  static around(folder: string): History | undefined {
    const top = repositoryOf(folder)
    const head = top && findCommit(top, 'HEAD')
    return top && head ? new History(top, head) : undefined
  }

  /** The steps that changed one of today's files, newest first, each with the file's change. It ends at its birth. */
  *changesOf(path: string): Generator<{ at: number; step: Step; change: GitChange }> {
    let name: string | undefined = path
    for (const [at, step] of this.steps.entries()) {
      if (!name) return
      if (!step.touched.has(name)) continue
      const change: GitChange | undefined = adds(step, name)
        ? step.changes().find((other) => other.path === name)
        : step.touched.get(name)
      if (!change) return
      yield { at, step, change }
      name = change.old?.path
    }
  }

  /** The path that one of today's files had before a step. */
  pathBefore(path: string, index: number): string | undefined {
    let name: string | undefined = path
    for (const { at, change } of this.changesOf(path)) {
      if (at > index) break
      name = change.old?.path
    }
    return name
  }

  /** Follows a file from before a step to today. Nothing if it was deleted on the way. */
  trailOf(path: string, index: number): Trail | undefined {
    const trail: Trail = { path, proofs: [] }
    for (const step of this.steps.slice(0, index + 1).reverse()) {
      if (!removes(step, trail.path)) continue
      const next = renamedBy(step, trail.path)
      if (!next) return undefined
      trail.proofs.push(`${step.name} renamed ${shownPath(trail.path)} to ${shownPath(next)}`)
      trail.path = next
    }
    return trail
  }

  /** Follows a folder that is gone. The last step that took files from it is the one that ended it. */
  folderTrailOf(path: string, index: number, exists: (path: string) => boolean): Trail | undefined {
    const trail: Trail = { path, proofs: [] }
    for (let last = index; !exists(trail.path); last--) {
      const takesFrom = (step: Step): boolean =>
        [...step.touched.keys()].some((file) => isAtOrBelow(file, trail.path) && removes(step, file))
      last = this.steps.slice(0, last + 1).findIndex(takesFrom)
      const step = this.steps[last]
      const next = step && folderRenamedBy(step, trail.path)
      if (!next) return undefined
      trail.proofs.push(`${step.name} renamed ${shownPath(trail.path)} to ${shownPath(next)}`)
      trail.path = next
    }
    return trail
  }
}
