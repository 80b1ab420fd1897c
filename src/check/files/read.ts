import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs'
import { reasonOf } from '../../base/error.js'
import { checkSize } from '../../documents/limits.js'
import { decodeText } from '../../documents/source/decode.js'

const MAX_FILE_BYTES = 256 * 1024 * 1024

export function readBytes(path: string, maxBytes = MAX_FILE_BYTES): Buffer {
  const descriptor = openSync(path, 'r')
  try {
    checkSize('The file', fstatSync(descriptor).size, maxBytes)
    return readFileSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** The text of a file of settings. One that cannot be read sets nothing. */
export function readSettings(path: string): string {
  try {
    return decodeText(readBytes(path)).text
  } catch {
    return ''
  }
}

/** Why a file cannot be read, without the system's call and path or advice on flags that `check` lacks. */
export const whyUnreadable = (error: unknown): string =>
  reasonOf(error).replace(/^E[A-Z]+: |, (open|scandir|read|rename)( '.*)?$|(; raise|, or give) .*/gs, '')
