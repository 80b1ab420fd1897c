import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { markupOf, type Syntax, syntaxOf } from '../formats/page.js'
import { type Entry, rootAt } from './entry.js'
import { isWithin, pathBetween, upFrom } from './paths.js'
import type { Storage } from './storage.js'
import { walk } from './walk.js'

/** A file whose links are checked. */
export interface Source {
  file: Entry
  syntax: Syntax
  /** Where a link that starts with `/` leads. */
  top: Entry
}

/** A folder that was named, or that holds a named file. Markdown may see further than markup does. */
export interface Given {
  asSite: Entry
  inProject: Entry
}

export interface Selection {
  sources: Source[]
  unlistable: Entry[]
  folders: Given[]
}

export interface SelectOptions {
  storage: Storage
  root: string | undefined
  isLeftOut(entry: Entry): boolean
  /** Whether a generator is configured in a folder. */
  isProject(folder: Entry): boolean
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

/**
 * Files, and several paths, are parts of the working folder. One folder stands alone, unless a generator's project
 * between it and the working folder holds it.
 */
function rootWithoutRepository(
  folder: string,
  isOnlyPath: boolean,
  { storage, isProject }: SelectOptions,
): string {
  const working = process.cwd()
  if (!isOnlyPath) return isWithin(folder, working) ? working : folder
  return upFrom(folder).find((path) => isWithin(path, working) && isProject(rootAt(path, storage))) ?? folder
}

/** Pages that are met in a repository, or named one by one, belong to the highest folder that has an index. */
const siteOf = (file: Entry): Entry =>
  file.ancestors.findLast(({ children }) => children.has('index.html')) ?? file.root

/** Finds the files to check under the given paths. */
export function selectSources(paths: readonly string[], options: SelectOptions): Selection {
  const { storage, root, isLeftOut } = options
  const roots = new Map<string, Entry>()
  const sources = new Map<string, Source>()
  const selection: Selection = { sources: [], unlistable: [], folders: [] }

  function entryAt(path: string, rootPath: string): Entry {
    if (!roots.has(rootPath)) roots.set(rootPath, rootAt(rootPath, storage))
    const entry = isWithin(path, rootPath) ? roots.get(rootPath)?.at(pathBetween(rootPath, path)) : undefined
    if (entry && entry.kind !== 'outside') return entry
    throw new HpurlError('INVALID_OPTION', `${path} is not a file or folder under the root, ${rootPath}`)
  }

  for (const given of paths) {
    const path = resolve(given)
    const isWalked = isFolder(given, 'to check')
    const folder = isWalked ? path : dirname(path)
    const repository = root ? undefined : repositoryOf(folder)
    const wideRoot =
      root ?? repository ?? rootWithoutRepository(folder, isWalked && paths.length === 1, options)
    const start = entryAt(path, wideRoot)
    const site = entryAt(folder, isWalked ? (root ?? folder) : wideRoot)
    const isSite = root !== undefined || (isWalked && repository !== path)
    selection.folders.push({ asSite: site, inProject: entryAt(folder, wideRoot) })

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
