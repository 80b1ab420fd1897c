import { spawnSync } from 'node:child_process'
import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { isWithin } from './paths.js'
import type { EntryKind, Storage } from './storage.js'

/** What Node puts in a name for each byte that is not UTF-8. */
export const LOST_BYTE = '\ufffd'

function kindOf(item: Pick<Dirent, 'isFile' | 'isDirectory'>): EntryKind {
  if (item.isDirectory()) return 'folder'
  return item.isFile() ? 'file' : 'special'
}

function kindBehind(link: string, root: string): EntryKind {
  try {
    const target = realpathSync.native(link)
    return isWithin(target, realpathSync.native(root)) ? kindOf(statSync(target)) : 'outside'
  } catch {
    return 'special'
  }
}

/** A path as the system knows it, with the bytes that its text has lost. */
function exactPath(path: string): string | Buffer {
  if (!path.includes(LOST_BYTE)) return path
  const folder = exactPath(dirname(path))
  const name = readdirSync(folder, 'buffer').find((bytes) => bytes.toString() === basename(path))
  return name ? Buffer.concat([Buffer.from(folder), Buffer.from(sep), name]) : path
}

/** The paths that a git command prints with `-z`, or nothing if there is no git or it takes this for no repository. */
function pathsFromGit(repository: string, args: string[]): string[] | undefined {
  // A hook's variables describe the repository of the hook, which need not be this one.
  const { GIT_DIR: _, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env
  const { status, stdout } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '--literal-pathspecs', ...args],
    {
      cwd: repository,
      env: { ...env, GIT_CEILING_DIRECTORIES: dirname(repository) },
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  )
  return status === 0 ? stdout.split('\0').filter(Boolean) : undefined
}

/** Whether the index or the history has had a path. Nothing if git cannot be asked. */
export function wasTracked(repository: string, path: string): boolean | undefined {
  const inIndex = pathsFromGit(repository, ['ls-files', '-z', '--', path])
  if (!inIndex) return undefined
  return inIndex.length > 0 || !!pathsFromGit(repository, ['rev-list', '-1', 'HEAD', '--', path])?.length
}

/** The files as they are now. */
export const disk: Storage = {
  list: (folder, root) =>
    readdirSync(exactPath(folder), { withFileTypes: true }).map((item) => {
      const isLink = item.isSymbolicLink()
      return {
        name: item.name,
        kind: isLink ? kindBehind(join(folder, item.name), root) : kindOf(item),
        isLink,
      }
    }),
  contentOf(file) {
    const path = exactPath(file)
    return typeof path === 'string' ? path : readFileSync(path)
  },
  ignoredIn(repository) {
    const paths = pathsFromGit(repository, [
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    ])
    return paths && new Set(paths)
  },
}
