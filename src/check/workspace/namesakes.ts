import { groupBy } from '../group-by.js'
import type { Entry } from './entry.js'
import { walk } from './walk.js'

const childrenByPattern = new WeakMap<RegExp, WeakMap<Entry, Entry[]>>()
const filesByName = new WeakMap<Entry, Map<string, Entry[]>>()

/** The files under a root that have a name. */
export function filesNamed(name: string, root: Entry): Entry[] {
  const files = filesByName.get(root) ?? groupBy(walk(root), (file) => file.name)
  filesByName.set(root, files)
  return files.get(name) ?? []
}

/** The files under a root whose paths end with these names. */
export const filesEndingWith = (names: string[], root: Entry): Entry[] =>
  filesNamed(names.at(-1) ?? '', root).filter((file) =>
    `/${file.pathFrom(root)}`.endsWith(`/${names.join('/')}`),
  )

/** What lies directly in these folders, and has a name that matches. */
export function childrenNamed(pattern: RegExp, folders: Entry[]): Entry[] {
  const known = childrenByPattern.get(pattern) ?? new WeakMap<Entry, Entry[]>()
  childrenByPattern.set(pattern, known)
  return folders.flatMap((folder) => {
    const matching =
      known.get(folder) ?? [...folder.children.values()].filter(({ name }) => pattern.test(name))
    known.set(folder, matching)
    return matching
  })
}
