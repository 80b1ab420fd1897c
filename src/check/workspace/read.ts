import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { reasonOf } from '../../base/error.js'
import { checkSize } from '../../documents/limits.js'
import { decodeText } from '../../documents/source/decode.js'

const MAX_FILE_BYTES = 256 * 1024 * 1024

/** Fresh memory for each of many files would cost more than reading them. */
const SCRATCH_BYTES = 4 * 1024 * 1024
let scratch: Buffer | undefined

/** A file's bytes, which the next call overwrites. */
export function borrowBytes(path: string, maxBytes = MAX_FILE_BYTES): Buffer {
  const descriptor = openSync(path, 'r')
  try {
    const { size } = fstatSync(descriptor)
    checkSize('The file', size, maxBytes)
    scratch ??= Buffer.allocUnsafeSlow(SCRATCH_BYTES)
    const room = size <= SCRATCH_BYTES ? scratch : Buffer.allocUnsafeSlow(size)
    let length = 0
    for (let count = 1; count > 0 && length < size; length += count)
      count = readSync(descriptor, room, length, size - length, null)
    return room.subarray(0, length)
  } finally {
    closeSync(descriptor)
  }
}

export const readBytes = (path: string): Buffer => Buffer.from(borrowBytes(path))

/** The text of a file of settings. One that cannot be read sets nothing. */
export function readSettings(path: string): string {
  try {
    return decodeText(borrowBytes(path)).text
  } catch {
    return ''
  }
}

/** Why a file cannot be read, without the system's call and path or advice on flags that `check` lacks. */
export const whyUnreadable = (error: unknown): string =>
  reasonOf(error).replace(/^E[A-Z]+: |, (open|scandir|read|rename)( '.*)?$|(; raise|, or give) .*/gs, '')
