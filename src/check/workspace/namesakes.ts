import { realpathSync } from 'node:fs'
import { groupBy } from '../group-by.js'
import type { Entry } from './entry.js'
import { onceForEach } from './facts.js'
import { walk } from './walk.js'

const childrenByPattern = new WeakMap<RegExp, WeakMap<Entry, Entry[]>>()

export const filesUnder = onceForEach((root: Entry) => walk(root))
const filesByName = onceForEach((root: Entry) => groupBy(filesUnder(root), ({ name }) => name))

/** The files under a root that have a name. */
export const filesNamed = (name: string, root: Entry): Entry[] => filesByName(root).get(name) ?? []

/** The files under a root whose paths end with these names. */
export const filesEndingWith = (names: string[], root: Entry): Entry[] =>
  filesNamed(names.at(-1) ?? '', root).filter((file) =>
    `/${file.pathFrom(root)}`.endsWith(`/${names.join('/')}`),
  )

function realPathOf({ path }: Entry): string | undefined {
  try {
    return realpathSync.native(path)
  } catch {
    // The file is one of another commit, or of a plan.
    return undefined
  }
}

const linksByTarget = onceForEach((root: Entry) =>
  groupBy(
    filesUnder(root).filter(({ isLink }) => isLink),
    realPathOf,
  ),
)

/** The symbolic links under the root that lead to a file. */
export function symbolicLinksTo(file: Entry): Entry[] {
  const links = linksByTarget(file.root)
  const path = links.size > 0 ? realPathOf(file) : undefined
  return (path && links.get(path)) || []
}

/** What lies directly in these folders, and has a name that matches. */
export function childrenNamed(pattern: RegExp, folders: readonly Entry[]): Entry[] {
  const known = childrenByPattern.get(pattern) ?? new WeakMap<Entry, Entry[]>()
  childrenByPattern.set(pattern, known)
  return folders.flatMap((folder) => {
    const matching =
      known.get(folder) ?? [...folder.children.values()].filter(({ name }) => pattern.test(name))
    known.set(folder, matching)
    return matching
  })
}
