// The one way in which a command changes a file. A reader sees the old content or the new, and never a part.
import { randomUUID } from 'node:crypto'
import { accessSync, constants, readdirSync, rmSync, type Stats, statSync } from 'node:fs'
import { type FileHandle, open, readlink, realpath, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { HpurlError, reasonOf } from '../../base/error.js'

export type FileContent = string | Uint8Array | AsyncIterable<Uint8Array>

/** A draft's name does not hold the file's, which may be as long as a name can be. */
const DRAFT_PREFIX = '.hpurl-draft-'
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is over the limit on its size',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'it is a folder',
  ELOOP: 'its symbolic links lead in a circle',
  EXDEV: 'it is on another file system',
}

/** The error for a file that could not be written, with the cause in plain words. */
export function writeFailure(path: string, cause: unknown): HpurlError {
  const reason = CAUSES[(cause as NodeJS.ErrnoException).code ?? ''] ?? reasonOf(cause)
  return new HpurlError('WRITE_FAILED', `Cannot write ${path.slice(0, 300)}: ${reason}`, { cause })
}

const drafts = new Set<string>()

function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true })
}

/** A program that listens for the signal itself decides when to end. Otherwise the signal ends it, as it would have. */
function onStopSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return
  removeDrafts()
  process.off(signal, onStopSignal)
  process.kill(process.pid, signal)
}

function watchForTheEnd(method: 'prependListener' | 'off'): void {
  const emitter: NodeJS.EventEmitter = process
  for (const signal of STOP_SIGNALS) emitter[method](signal, onStopSignal)
  emitter[method]('exit', removeDrafts)
}

/** Runs `use` with a free name in the folder. A file of that name does not outlive the call, or the process. */
async function withDraft(folder: string, use: (draft: string) => Promise<void>): Promise<void> {
  const draft = join(folder, DRAFT_PREFIX + randomUUID())
  if (drafts.size === 0) watchForTheEnd('prependListener')
  drafts.add(draft)
  try {
    await use(draft)
  } catch (error) {
    await rm(draft, { force: true })
    throw error
  } finally {
    drafts.delete(draft)
    if (drafts.size === 0) watchForTheEnd('off')
  }
}

/** Only a process that was killed outright leaves a draft behind. */
export function removeLeftDrafts(folder: string): void {
  for (const name of readdirSync(folder))
    if (name.startsWith(DRAFT_PREFIX)) rmSync(join(folder, name), { force: true })
}

/** Where the symbolic links end, even if no file is there yet. */
async function behindLinks(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined)
  return target === undefined ? path : behindLinks(resolve(await realpath(dirname(path)), target))
}

function refuseReadOnly(path: string, { mode }: Stats): void {
  // The system would let root through, but a file that nobody may write is meant to stay as it is.
  if ((mode & 0o222) === 0) throw new Error('it is read-only')
  accessSync(path, constants.W_OK)
}

/** Throws what `replaceFile` would for a file that may not be changed, so that a command can refuse before it starts. */
export function checkReplaceable(path: string): void {
  try {
    refuseReadOnly(path, statSync(path))
    accessSync(dirname(path), constants.W_OK)
  } catch (cause) {
    throw writeFailure(path, cause)
  }
}

async function inherit(draft: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  const own = await draft.stat()
  if (own.uid !== uid || own.gid !== gid) {
    await draft.chown(uid, gid).catch((cause) => {
      throw new Error('its owner could not be kept; run this as the user who owns it', { cause })
    })
  }
  // A change of owner clears the set-id bits, so the mode comes second.
  await draft.chmod(mode)
}

async function writeDraft(path: string, content: FileContent, old: Stats | undefined): Promise<void> {
  const draft = await open(path, 'wx', old ? 0o600 : 0o666)
  try {
    await writeFile(draft, content)
    if (old) await inherit(draft, old)
    await draft.sync()
  } finally {
    await draft.close()
  }
}

/**
 * Gives a file new content in one step, or makes it. It keeps its owner and mode, and a symbolic link stays one.
 * Any failure leaves the file as it was, and is `WRITE_FAILED` with the cause.
 */
export async function replaceFile(path: string, content: FileContent): Promise<void> {
  try {
    const old = statSync(path, { throwIfNoEntry: false })
    // A pipe or a device is written to, not replaced.
    if (old && !old.isFile()) return await writeFile(path, content)
    if (old) refuseReadOnly(path, old)
    const target = await behindLinks(path)
    await withDraft(dirname(target), async (draft) => {
      await writeDraft(draft, content, old)
      await rename(draft, target)
    })
  } catch (cause) {
    throw writeFailure(path, cause)
  }
}
