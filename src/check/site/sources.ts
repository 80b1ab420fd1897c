import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { Entry } from '../files/entry.js'
import { isWithin, pathBetween, upFrom } from '../files/paths.js'
import { walk } from '../files/walk.js'
import { markupOf, type Syntax, syntaxOf } from '../pages/page.js'
import { configuredAt } from './projects.js'

/** A file whose links are checked. */
export interface Source {
  file: Entry
  syntax: Syntax
  /** Where a link that starts with `/` leads. */
  top: Entry
}

export interface Selection {
  sources: Source[]
  unlistable: Entry[]
  /** The folders that were named, or that hold a named file. */
  folders: Entry[]
}

export function isFolder(path: string, purpose: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (cause) {
    throw new HpurlError('INVALID_OPTION', `There is no ${path} ${purpose}`, { cause })
  }
}

/** The top of a repository. A folder that is reached through a symbolic link may lie outside it. */
function repositoryOf(folder: string): string | undefined {
  const top = upFrom(folder).find((path) => existsSync(join(path, '.git')))
  return top && isWithin(realpathSync(folder), realpathSync(top)) ? top : undefined
}

/** Outside a repository, a generator's project between the working folder and this one holds the Markdown. */
const projectAbove = (folder: string): string | undefined =>
  upFrom(folder).find((path) => isWithin(path, process.cwd()) && configuredAt(new Entry(path)))

/** Pages that are met in a repository, or named one by one, belong to the highest folder that has an index. */
const siteOf = (file: Entry): Entry =>
  file.ancestors.findLast(({ children }) => children.has('index.html')) ?? file.root

/** Finds the files to check under the given paths. */
export function selectSources(
  paths: readonly string[],
  { root, isLeftOut }: { root: string | undefined; isLeftOut(entry: Entry): boolean },
): Selection {
  const roots = new Map<string, Entry>()
  const sources = new Map<string, Source>()
  const selection: Selection = { sources: [], unlistable: [], folders: [] }

  function entryAt(path: string, rootPath: string): Entry {
    if (!roots.has(rootPath)) roots.set(rootPath, new Entry(rootPath))
    const entry = isWithin(path, rootPath) ? roots.get(rootPath)?.at(pathBetween(rootPath, path)) : undefined
    if (entry && entry.kind !== 'outside') return entry
    throw new HpurlError('INVALID_OPTION', `${path} is not a file or folder under the root, ${rootPath}`)
  }

  for (const given of paths) {
    const path = resolve(given)
    const isWalked = isFolder(given, 'to check')
    const folder = isWalked ? path : dirname(path)
    const repository = root ? undefined : repositoryOf(folder)
    const ownRoot = root ?? (isWalked || !isWithin(path, process.cwd()) ? folder : process.cwd())
    const wideRoot = root ?? repository ?? (isWalked ? projectAbove(folder) : undefined) ?? ownRoot
    const start = entryAt(path, wideRoot)
    const site = entryAt(folder, isWalked ? ownRoot : wideRoot)
    const isSite = root !== undefined || (isWalked && repository !== path)
    selection.folders.push(site)

    for (const found of isWalked ? walk(start, isLeftOut) : [start].filter((file) => !isLeftOut(file))) {
      const syntax = syntaxOf(found.name)
      if (found.kind === 'folder') selection.unlistable.push(found)
      if (found.kind === 'folder' || !syntax) continue
      const isServed = markupOf(syntax) !== undefined
      const file = isServed && site.root !== found.root ? site.at(found.pathFrom(start)) : found
      if (file?.kind === 'file')
        sources.set(file.path, { file, syntax, top: isServed && !isSite ? siteOf(file) : file.root })
    }
  }
  return { ...selection, sources: [...sources.values()] }
}
