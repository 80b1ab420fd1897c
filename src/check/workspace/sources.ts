import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { invalidOption } from '../../base/options.js'
import { isServed, type Syntax, syntaxOf } from '../formats/page.js'
import { disk, wasTracked } from './disk.js'
import { type Entry, rootAt } from './entry.js'
import { extensionOf, isWithin, pathBetween, upFrom } from './paths.js'
import type { Storage } from './storage.js'
import { testFolderOf } from './test-data.js'
import { walk } from './walk.js'

/** A file whose links are checked. */
export interface SourceFile {
  file: Entry
  syntax: Syntax
  /** Where a link that starts with `/` leads. */
  top: Entry
  /** Nobody named the top, so it is the highest folder with an index page, or else the root. */
  isTopSought?: boolean
}

/** A folder that was named, or that holds a named file. Markdown may see further than markup does. */
export interface Given {
  asSite: Entry
  inProject: Entry
}

export interface Selection {
  sources: SourceFile[]
  folders: Given[]
  unlistable: Entry[]
  /** The files that were met, and are of no type that is read. */
  unread: Entry[]
  /** The paths that were named, and are no page or folder. */
  skipped: string[]
  /** The paths that were named, and are gone. */
  deleted: string[]
  /** Whether a file was not asked about, and counts only for its links to what is deleted. */
  isBystander(file: Entry): boolean
  /** How many pages each folder of test data has. */
  testData: Map<Entry, number>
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

/** What a path is in a storage other than the disk is known only from the list of its folder. */
function kindAt(path: string, storage: Storage): 'folder' | 'other' | undefined {
  try {
    if (storage === disk || dirname(path) === path) return statSync(path).isDirectory() ? 'folder' : 'other'
    const top = upFrom(path).at(-1) as string
    const listed = storage.list(dirname(path), top).find(({ name }) => name === basename(path))
    return listed && (listed.kind === 'folder' ? 'folder' : 'other')
  } catch {
    return undefined
  }
}

/** The top of a repository. A folder that is reached through a symbolic link may lie outside it. */
export function repositoryOf(folder: string): string | undefined {
  const present = upFrom(folder).find((path) => existsSync(path)) as string
  const top = upFrom(present).find((path) => existsSync(join(path, '.git')))
  return top && isWithin(realpathSync(present), realpathSync(top)) ? top : undefined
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

/** Tells a deleted file, as a hook passes it, from a slip of the hand. Without git, only its company can. */
function wasDeleted(path: string, isAmongOthers: boolean): boolean {
  const repository = repositoryOf(dirname(path))
  const tracked = repository ? wasTracked(repository, pathBetween(repository, path)) : undefined
  return tracked ?? (isAmongOthers && extensionOf(path) !== '')
}

/** Finds the files to check under the given paths. */
export function selectSources(paths: readonly string[], options: SelectOptions): Selection {
  const { storage, root, isLeftOut } = options
  const roots = new Map<string, Entry>()
  const sources = new Map<string, SourceFile>()
  const selection: Selection = {
    sources: [],
    folders: [],
    unlistable: [],
    unread: [],
    skipped: [],
    deleted: [],
    isBystander,
    testData: new Map(),
  }

  const bystanders = new Set<Entry>()
  const walked: string[] = []

  /** A configuration is asked about with the folder that holds it, or with a folder of pages beside it. */
  function isBystander(file: Entry): boolean {
    if (sources.has(file.path)) return bystanders.has(file)
    const holds = (folder: string) => isWithin(file.path, folder) || dirname(folder) === dirname(file.path)
    return !walked.some(holds) && !selection.skipped.includes(file.path)
  }

  function entryAt(path: string, rootPath: string): Entry {
    if (!roots.has(rootPath)) roots.set(rootPath, rootAt(rootPath, storage))
    const entry = isWithin(path, rootPath) ? roots.get(rootPath)?.at(pathBetween(rootPath, path)) : undefined
    if (entry && entry.kind !== 'outside') return entry
    return invalidOption(`${path} is not a file or folder under the root, ${rootPath}`)
  }

  function* sourcesAt(path: string, isWalked: boolean, notes: Selection): Generator<SourceFile> {
    const folder = isWalked ? path : dirname(path)
    const repository = root ? undefined : repositoryOf(folder)
    const wideRoot =
      root ?? repository ?? rootWithoutRepository(folder, isWalked && paths.length === 1, options)
    const start = entryAt(path, wideRoot)
    const site = entryAt(folder, isWalked ? (root ?? folder) : wideRoot)
    const isSite = root !== undefined || (isWalked && repository !== path)
    selection.folders.push({ asSite: site, inProject: entryAt(folder, wideRoot) })

    for (const found of isWalked ? walk(start, isLeftOut) : [start].filter((file) => !isLeftOut(file))) {
      const syntax = found.kind === 'file' ? syntaxOf(found.name) : undefined
      const testFolder = isWalked ? testFolderOf(found, start) : undefined
      if (testFolder) {
        if (syntax && syntax !== 'data')
          notes.testData.set(testFolder, (notes.testData.get(testFolder) ?? 0) + 1)
      } else if (found.kind === 'folder') notes.unlistable.push(found)
      else if (!syntax && isWalked) notes.unread.push(found)
      else if (!syntax) notes.skipped.push(found.path)
      else {
        const file = isServed(syntax) && site.root !== found.root ? site.at(found.pathFrom(start)) : found
        if (file?.kind !== 'file') continue
        const isTopSought = isServed(syntax) && !isSite
        const top = isTopSought ? siteOf(file) : file.root
        yield { file, syntax, top, isTopSought }
      }
    }
  }

  for (const given of paths) {
    const path = resolve(given)
    const kind = kindAt(path, storage)
    if (kind === 'folder') walked.push(path)
    if (kind)
      for (const source of sourcesAt(path, kind === 'folder', selection))
        sources.set(source.file.path, source)
    else if (storage !== disk || wasDeleted(path, paths.length > 1)) selection.deleted.push(path)
    else invalidOption(`There is no ${given} to check`)
  }

  // A link to a deleted file may stand anywhere.
  const unnoted = { ...selection, unlistable: [], unread: [], testData: new Map() }
  for (const whole of new Set(
    selection.deleted.map((path) => root ?? repositoryOf(dirname(path)) ?? process.cwd()),
  ))
    for (const source of sourcesAt(whole, true, unnoted)) {
      if (sources.has(source.file.path)) continue
      sources.set(source.file.path, source)
      bystanders.add(source.file)
    }
  return { ...selection, sources: [...sources.values()] }
}
