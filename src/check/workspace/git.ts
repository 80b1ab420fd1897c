// Questions to git. None of them changes the repository or reaches the network.
import { spawnSync } from 'node:child_process'
import { HpurlError } from '../../base/error.js'
import { invalidOption } from '../../base/options.js'
import { shownPath } from './paths.js'

/** A partial clone would fetch what it lacks. Older versions of git heed only the list of protocols. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' }
const READ_ONLY = { GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', LC_ALL: 'C' }
const PARTIAL_CLONE = /promisor|lazy fetch/

export interface GitCall {
  input?: string
  env?: Record<string, string>
}

function spawnGit(top: string, args: string[], { input, env }: GitCall = {}) {
  const result = spawnSync('git', args, {
    cwd: top,
    input,
    env: { ...process.env, ...OFFLINE, ...READ_ONLY, ...env },
    maxBuffer: Number.POSITIVE_INFINITY,
  })
  if ((result.error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT')
    invalidOption('There is no git on the PATH. Install it, or keep the old faults in a file with --baseline')
  return result
}

/** What git prints, when run at the top of a repository. */
export function git(top: string, args: string[], call?: GitCall): Buffer {
  const { status, stdout, stderr, error } = spawnGit(top, args, call)
  if (status === 0) return stdout
  const said = stderr?.toString().trim().replace(/\s+/g, ' ') ?? error?.message
  const reason = PARTIAL_CLONE.test(said)
    ? 'this partial clone lacks the old files. Fetch them with "git diff REF > /dev/null", or clone without --filter'
    : said
  throw new HpurlError('INVALID_OPTION', `git cannot read ${shownPath(top)}: ${reason}`, { cause: error })
}

/** The fields that git ends with NUL when it is given `-z`. */
export const fieldsOf = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1)

const lineOf = (output: Buffer): string => output.toString().trim()

export const isShallow = (top: string): boolean =>
  lineOf(git(top, ['rev-parse', '--is-shallow-repository'])) === 'true'

/** Where git keeps one of its own files, such as `index`. */
export const gitPath = (top: string, name: string): string =>
  lineOf(git(top, ['rev-parse', '--git-path', name]))

/** The id of the commit that a name stands for. `main...` is the commit at which `HEAD` parted from `main`. */
export function findCommit(top: string, ref: string): string | undefined {
  const name = ref.replace(/\.\.\.(HEAD)?$/, '')
  const question = name === ref ? ['rev-parse', '--verify', '--quiet'] : ['merge-base', 'HEAD']
  if (name.startsWith('-') || name.includes('\0')) return undefined
  const { status, stdout } = spawnGit(top, [...question, `${name}^{commit}`])
  return status === 0 ? lineOf(stdout) : undefined
}

/** As `findCommit`, but a name that git does not know is refused, with the way out. */
export function requireCommit(top: string, ref: string): string {
  const commit = findCommit(top, ref)
  if (commit) return commit
  // Before the first commit, as a hook sees it, there was an empty tree.
  if (ref === 'HEAD') return lineOf(git(top, ['hash-object', '-t', 'tree', '--stdin'], { input: '' }))
  if (isShallow(top))
    invalidOption(
      `This clone is shallow, and does not reach "${ref}". Run "git fetch --unshallow", or fetch that commit; in actions/checkout, set "fetch-depth: 0"; in GitLab, GIT_DEPTH: 0`,
    )
  return invalidOption(`git knows no commit "${ref}". Check its spelling, or run "git fetch" to get it`)
}

/** The content of each blob that git has, by its id. */
export function findBlobs(top: string, ids: string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>()
  if (ids.length === 0) return blobs
  const output = git(top, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` })
  let at = 0
  for (const id of ids) {
    const start = output.indexOf('\n', at) + 1
    const [, type, size] = output.toString('latin1', at, start - 1).split(' ')
    if (type === 'blob') blobs.set(id, output.subarray(start, start + Number(size)))
    at = size === undefined ? start : start + Number(size) + 1
  }
  return blobs
}

/** As `findBlobs`, but none may be missing. */
export function readBlobs(top: string, ids: string[]): Map<string, Buffer> {
  const blobs = findBlobs(top, ids)
  const lost = ids.find((id) => !blobs.has(id))
  if (lost) invalidOption(`git lacks the old file ${lost}. Run "git fetch --refetch" to get it`)
  return blobs
}
