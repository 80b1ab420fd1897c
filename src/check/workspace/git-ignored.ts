import ignore, { type Ignore } from 'ignore'
import type { Entry } from './entry.js'
import { readSettings } from './read.js'

const patternsByFolder = new WeakMap<Entry, Ignore>()
const ignoredByRepository = new WeakMap<Entry, Set<string> | undefined>()

function patternsIn(folder: Entry): Ignore | undefined {
  const file = folder.children.get('.gitignore')
  if (file?.kind !== 'file') return undefined
  if (!patternsByFolder.has(folder))
    patternsByFolder.set(
      folder,
      ignore({ ignorecase: false, allowRelativePaths: true }).add(readSettings(file)),
    )
  return patternsByFolder.get(folder)
}

/** Whether a `.gitignore` names a path below a folder, be it there or not. The nearest that speaks of it decides. */
export function matchesGitignore(folder: Entry, path: string): boolean {
  for (
    let place: Entry | undefined = folder, way = path;
    place;
    way = `${place.name}/${way}`, place = place.parent
  ) {
    const { ignored, unignored } = patternsIn(place)?.test(way) ?? {}
    if (ignored || unignored) return !!ignored
  }
  return false
}

/**
 * Tells which children of a folder git ignores. Git itself is asked, since it also knows what is tracked in spite of
 * a pattern, and the patterns outside the working tree.
 */
export function ignoredInFolder(folder: Entry): (child: Entry) => boolean {
  const folders = [folder, ...folder.ancestors]
  const repository = folders.find(({ children }) => children.has('.git'))
  if (repository && !ignoredByRepository.has(repository))
    ignoredByRepository.set(repository, repository.storage.ignoredIn(repository.path))
  const ignored = repository && ignoredByRepository.get(repository)
  const nameOf = ({ name, kind, isLink }: Entry): string => (kind === 'folder' && !isLink ? `${name}/` : name)
  if (!ignored)
    return folders.some(patternsIn) ? (child) => matchesGitignore(folder, nameOf(child)) : () => false
  const prefix = folder === repository ? '' : `${folder.pathFrom(repository)}/`
  return (child) => ignored.has(prefix + nameOf(child))
}

export const isGitIgnored = (entry: Entry): boolean =>
  entry.parent !== undefined && (ignoredInFolder(entry.parent)(entry) || isGitIgnored(entry.parent))
