// What git says has changed: between a commit and the working tree, and from commit to commit.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fieldsOf, git, gitPath } from './git.js'

const RAW = ['--raw', '-z', '--no-abbrev', '--ignore-submodules']
/** Above this many added and deleted files, git compares only those that keep their content or their name. */
const RENAMES = ['--find-renames', '-l4000', '--no-rename-empty']
const SYMBOLIC_LINK = '120000'

/** A file as it was. */
export interface Version {
  path: string
  blob: string
  isLink: boolean
}

/** One file's change. Paths are absolute. */
export interface GitChange {
  /** Missing if the file is new. */
  old: Version | undefined
  /** Missing if the file is gone. */
  path: string | undefined
}

export interface Commit {
  id: string
  changes: GitChange[]
}

/** Takes one change off the front of the fields, which are kept in reverse. */
function takeChange(top: string, fields: string[]): GitChange {
  const [mode = '', , blob = '', , status = ''] = (fields.pop() as string).trim().slice(1).split(' ')
  const from = join(top, fields.pop() as string)
  const to = status.startsWith('R') ? join(top, fields.pop() as string) : from
  return {
    old: status === 'A' ? undefined : { path: from, blob, isLink: mode === SYMBOLIC_LINK },
    path: status === 'D' ? undefined : to,
  }
}

function changesIn(top: string, output: Buffer): GitChange[] {
  const fields = fieldsOf(output).reverse()
  const changes: GitChange[] = []
  while (fields.length > 0) changes.push(takeChange(top, fields))
  return changes
}

/** git pairs a deleted file only with one that it tracks, so the others are added to a scratch copy of the index. */
function withAllTracked(top: string, untracked: string[], args: string[]): Buffer {
  const scratch = mkdtempSync(join(tmpdir(), 'hpurl-git-'))
  try {
    const index = resolve(top, gitPath(top, 'index'))
    const env = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(resolve(top, gitPath(top, 'objects'))),
    }
    mkdirSync(env.GIT_OBJECT_DIRECTORY)
    if (existsSync(index)) {
      copyFileSync(index, env.GIT_INDEX_FILE)
      // By the index's own time, git tells which files may have changed just after it was written.
      const { atime, mtime } = statSync(index)
      utimesSync(env.GIT_INDEX_FILE, atime, mtime)
    }
    const alone = ['-c', 'core.splitIndex=false', '-c', `core.hooksPath=${scratch}`]
    const add = ['add', '--intent-to-add', '--sparse', '--pathspec-from-file=-', '--pathspec-file-nul']
    git(top, [...alone, ...add], { env, input: untracked.join('\0') })
    return git(top, args, { env })
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

/**
 * How the working tree differs from a commit, staged or not. Files that git ignores are in neither. A file that was
 * only touched may be among them, since to rule that out git would write the index.
 */
export function changesSince(top: string, commit: string, { findsRenames = true } = {}): GitChange[] {
  const args = ['diff-index', ...RAW, ...(findsRenames ? RENAMES : ['--no-renames']), commit, '--']
  const changes = changesIn(top, git(top, args))
  // A name with a slash at its end is another repository. One that is not UTF-8 cannot be handed back to git.
  const untracked = fieldsOf(git(top, ['ls-files', '-z', '--others', '--exclude-standard'])).filter(
    (name) => !/\/$|\ufffd/.test(name),
  )
  if (findsRenames && untracked.length > 0 && changes.some(({ path }) => !path))
    return changesIn(top, withAllTracked(top, untracked, args))
  return changes.concat(untracked.map((name) => ({ old: undefined, path: join(top, name) })))
}

/** What a commit changed, with its renames. A merge is compared with its first parent. */
export const changesBy = (top: string, commit: string): GitChange[] =>
  changesIn(top, git(top, ['diff-tree', '-r', ...RAW, ...RENAMES, `${commit}^`, commit]))

/** A line for each of the last commits of the branch, with its first parent. */
function withParents(top: string, count: number): string {
  const history = git(top, ['rev-list', '--first-parent', '--parents', `--max-count=${count}`, 'HEAD', '--'])
  return history.toString().replace(/^(\w+ \w+) .*/gm, '$1')
}

/** The last commits of the branch, newest first. A rename is a deleted and an added file here, which is far quicker. */
export function lastCommits(top: string, count: number): Commit[] {
  const input = withParents(top, count)
  const output = git(top, ['diff-tree', '--stdin', '-r', '--no-renames', ...RAW], { input })
  const fields = fieldsOf(output).reverse()
  const commits: Commit[] = []
  while (fields.length > 0) {
    if (fields.at(-1)?.startsWith(':')) commits.at(-1)?.changes.push(takeChange(top, fields))
    else commits.push({ id: fields.pop() as string, changes: [] })
  }
  return commits
}

/** What the last commits of the branch changed, deleted or moved away, newest first. */
export function lastChanges(top: string, count: number): GitChange[] {
  const args = ['diff-tree', '--stdin', '-r', '--no-renames', '--no-commit-id', '--diff-filter=DM', ...RAW]
  return changesIn(top, git(top, args, { input: withParents(top, count) }))
}
