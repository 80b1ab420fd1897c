// The last step of `--fix` and `move`: a plan that has been proved goes to the disk.
import { HpurlError } from '../../base/error.js'
import { shownPath } from '../workspace/paths.js'
import { readBytes } from '../workspace/read.js'
import { replaceFile, STOP_SIGNALS, writeFailure } from '../workspace/replace-file.js'

/** Files that wait for the disk at the same time share its delay. */
const FILES_AT_ONCE = 16

/** New content for the file at an absolute path. */
export interface Rewrite {
  path: string
  before: Buffer
  after: Buffer
}

export interface Written {
  /** As reports give them. */
  files: string[]
  failures: Map<string, HpurlError>
  /** The signal that came before the last file was written. */
  stoppedBy: NodeJS.Signals | undefined
}

async function rewrite({ path, before, after }: Rewrite): Promise<void> {
  if (!readBytes(path).equals(before)) throw new Error('something else changed it meanwhile')
  await replaceFile(shownPath(path), after)
}

/** Writes every file that can be written. Ctrl-C stops it between two files, so that the caller can say how far it got. */
export async function writeAll(rewrites: Rewrite[]): Promise<Written> {
  const written: Written = { files: [], failures: new Map(), stoppedBy: undefined }
  const stop = (signal: NodeJS.Signals): void => {
    written.stoppedBy = signal
  }
  const waiting = rewrites.values()
  async function takeFiles(): Promise<void> {
    for (const next of waiting) {
      if (written.stoppedBy) return
      const file = shownPath(next.path)
      await rewrite(next).then(
        () => written.files.push(file),
        (error) => written.failures.set(file, isWriteFailure(error) ? error : writeFailure(file, error)),
      )
    }
  }

  for (const signal of STOP_SIGNALS) process.on(signal, stop)
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, takeFiles))
  for (const signal of STOP_SIGNALS) process.off(signal, stop)
  written.files.sort()
  return written
}

const isWriteFailure = (error: unknown): error is HpurlError =>
  error instanceof HpurlError && error.code === 'WRITE_FAILED'

/** Says how far a command got before it was stopped. */
export function stoppedError({ files, stoppedBy }: Written, advice = 'Run it again to finish'): HpurlError {
  const done = files.length === 0 ? 'before any file was rewritten' : `after rewriting ${files.join(', ')}`
  return new HpurlError('WRITE_FAILED', `Stopped by ${stoppedBy} ${done}. Every file is whole. ${advice}`)
}
