// A move changes many files, and can be cut off between two. Its plan is on the disk until the last is written.
import { createHash } from 'node:crypto'
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { HpurlError, reasonOf } from '../../../base/error.js'
import { invalidOption } from '../../../base/options.js'
import { isAtOrBelow, type Rename } from '../../workspace/overlay.js'
import { shownPath, upFrom } from '../../workspace/paths.js'
import { readBytes } from '../../workspace/read.js'
import { removeLeftDrafts, replaceFile, writeFailure } from '../../workspace/replace-file.js'
import { type Rewrite, stoppedError, writeAll } from '../write.js'
import { isTaken, isThere } from './operands.js'

const JOURNAL = '.hpurl-move'
const AGAIN = 'Run the same command again to finish the move'

/** Its paths start at the root. */
export interface Journal<Report> {
  /** The command's two operands. */
  operands: [string, string]
  rename: Rename | undefined
  /** For each file, after the rename: a digest of its old content, and its new content in base64. */
  files: { path: string; digest: string; content: string }[]
  report: Report
}

const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('base64')

/** A journal may have come with a repository, so it is not trusted to stay among the repository's files. */
function inside(root: string, path: string): string {
  const full = resolve(root, path)
  const real = realpathSync(upFrom(dirname(full)).find(existsSync) as string)
  const isGits = relative(root, full).toLowerCase().split(sep).includes('.git')
  if (isAtOrBelow(full, root) && isAtOrBelow(real, realpathSync(root)) && !isGits) return full
  return invalidOption(
    `${shownPath(join(root, JOURNAL))} names ${path}, which is outside the root. Delete it`,
  )
}

export function readJournal<Report>(root: string): Journal<Report> | undefined {
  const path = join(root, JOURNAL)
  if (!existsSync(path)) return undefined
  try {
    const journal: Journal<Report> = JSON.parse(readFileSync(path, 'utf8'))
    if (Array.isArray(journal.operands) && Array.isArray(journal.files)) return journal
    throw new Error('it is not the plan of a move')
  } catch (error) {
    return invalidOption(`${shownPath(path)} cannot be read: ${reasonOf(error)}. Delete it`)
  }
}

/** As in git, a folder that is left empty goes too. */
function removeEmptied(folder: string, root: string): void {
  for (const path of upFrom(folder)) {
    if (path === root || path === process.cwd()) return
    try {
      rmdirSync(path)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') return
    }
  }
}

function renameOnce({ from, to }: Rename, root: string): void {
  if (isThere(from) && !isThere(to)) {
    try {
      if (isTaken(to, from)) throw new Error('it exists already')
      mkdirSync(dirname(to), { recursive: true })
      renameSync(from, to)
    } catch (error) {
      // Nothing has changed yet, so there is nothing to finish.
      removeEmptied(dirname(to), root)
      rmSync(join(root, JOURNAL), { force: true })
      throw writeFailure(shownPath(to), error)
    }
  }
  removeEmptied(dirname(from), root)
}

async function carryOut(root: string, rename: Rename | undefined, rewrites: () => Rewrite[]): Promise<void> {
  if (rename) renameOnce(rename, root)
  const written = await writeAll(rewrites())
  if (written.stoppedBy) throw stoppedError(written, AGAIN)
  const [failure] = written.failures.values()
  if (failure)
    throw new HpurlError('WRITE_FAILED', `${failure.message}. Every file is whole. ${AGAIN}`, {
      cause: failure,
    })
  rmSync(join(root, JOURNAL), { force: true })
}

/** Writes the journal, renames, rewrites, and takes the journal away. */
export async function writeMove<Report>(
  root: string,
  { operands, rename, report }: Omit<Journal<Report>, 'files'>,
  rewrites: Rewrite[],
): Promise<void> {
  const files = rewrites.map(({ path, before, after }) => ({
    path: relative(root, path),
    digest: digestOf(before),
    content: after.toString('base64'),
  }))
  const fromRoot = rename && { from: relative(root, rename.from), to: relative(root, rename.to) }
  const journal: Journal<Report> = { operands, rename: fromRoot, files, report }
  // A kill while the journal itself was written leaves only its draft.
  removeLeftDrafts(root)
  if (files.length > 0) await replaceFile(shownPath(join(root, JOURNAL)), JSON.stringify(journal))
  await carryOut(root, rename, () => rewrites)
}

/** Does what is left of a journal. A file that was edited meanwhile is left alone, and is among those returned. */
export async function finishMove(root: string, { rename, files }: Journal<unknown>): Promise<string[]> {
  const edited: string[] = []
  function rewritesLeft(): Rewrite[] {
    const paths = files.map(({ path }) => inside(root, path))
    for (const folder of new Set([root, ...paths.map(dirname)]))
      if (existsSync(folder)) removeLeftDrafts(folder)
    return files.flatMap(({ digest, content }, index) => {
      const path = paths[index] as string
      const before = lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readBytes(path) : undefined
      const after = Buffer.from(content, 'base64')
      if (before && digestOf(before) === digest) return { path, before, after }
      if (!before?.equals(after)) edited.push(shownPath(path))
      return []
    })
  }
  await carryOut(
    root,
    rename && { from: inside(root, rename.from), to: inside(root, rename.to) },
    rewritesLeft,
  )
  return edited
}
