import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { reasonOf } from '../../base/error.js'
import { checkSize } from '../../documents/limits.js'
import { decodeText } from '../../documents/source/decode.js'
import type { Entry } from './entry.js'

const MAX_FILE_BYTES = 256 * 1024 * 1024

/** Fresh memory for each of many files would cost more than reading them. */
const SCRATCH_BYTES = 4 * 1024 * 1024
let scratch: Buffer | undefined

/** The bytes of a file on the disk, which the next call overwrites, or those that are given. */
export function borrowBytes(content: string | Uint8Array, maxBytes = MAX_FILE_BYTES): Buffer {
  if (typeof content !== 'string') {
    checkSize('The file', content.length, maxBytes)
    return Buffer.from(content.buffer, content.byteOffset, content.length)
  }
  const descriptor = openSync(content, 'r')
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

const contentOf = (file: Entry | string) =>
  typeof file === 'string' ? file : file.storage.contentOf(file.path)

/** The bytes of a file of the workspace, or of the disk. */
export const readBytes = (file: Entry | string): Buffer => Buffer.from(borrowBytes(contentOf(file)))

/** The text of a file of settings. One that cannot be read sets nothing. */
export function readSettings(file: Entry | string): string {
  try {
    // A pipe would wait for ever.
    if (typeof file !== 'string' && file.kind !== 'file') return ''
    return decodeText(borrowBytes(contentOf(file))).text
  } catch {
    return ''
  }
}

function firstBytes(content: string | Uint8Array, count: number): Buffer {
  if (typeof content !== 'string') return Buffer.from(content.subarray(0, count))
  const bytes = Buffer.alloc(count)
  const descriptor = openSync(content, 'r')
  try {
    return bytes.subarray(0, readSync(descriptor, bytes))
  } finally {
    closeSync(descriptor)
  }
}

/** Whether a file may start with front matter. It is told from the first bytes, so that no text is decoded for a no. */
export function mayHaveFrontMatter(file: Entry): boolean {
  try {
    return /[-+]/.test(firstBytes(contentOf(file), 'BOM-'.length).toString('latin1'))
  } catch {
    return false
  }
}

/** Why a file cannot be read, without the system's call and path or advice on flags that `check` lacks. */
export const whyUnreadable = (error: unknown): string =>
  reasonOf(error).replace(/^E[A-Z]+: |, (open|scandir|read|rename)( '.*)?$|(; raise|, or give) .*/gs, '')
