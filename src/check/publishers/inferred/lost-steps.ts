// A route is inferred from the links. So the links that a change has broken would show a route to a folder's new name.
import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { requireCommit } from '../../workspace/git.js'
import { changesSince } from '../../workspace/git-changes.js'
import { upFrom } from '../../workspace/paths.js'
import { repositoryOf } from '../../workspace/sources.js'
import { nameOf } from './routes.js'

function stepsLost(ref: string, root: Entry): Set<string> {
  const top = repositoryOf(root.path)
  const changes = top ? changesSince(top, requireCommit(top, ref), { findsRenames: false }) : []
  const folders = new Set(changes.flatMap(({ old, path }) => (old && !path ? upFrom(dirname(old.path)) : [])))
  return new Set(
    [...folders].filter((folder) => !existsSync(folder)).map((folder) => nameOf(basename(folder))),
  )
}

/** The folders that have gone since a commit, each as the step that it gave to an address. Git is asked only if needed. */
export const stepsLostSince = (ref: string, root: Entry): (() => Set<string>) =>
  once(() => stepsLost(ref, root))
