import { HpurlError } from '../base/error.js'
import { limitOf } from '../base/limit.js'
import type { DocumentOptions } from './types.js'

const MIB = 1024 * 1024
export const MAX_BYTES = 256 * MIB
export const MAX_MARKUP_BYTES = 32 * MIB

export const maxBytesOf = (options: DocumentOptions, usual = MAX_BYTES): number =>
  limitOf('maxBytes', options.maxBytes, usual)

export function checkSize(what: string, size: number, maxBytes: number): void {
  if (size <= maxBytes) return
  const limit = maxBytes % MIB || !maxBytes ? `${maxBytes} bytes` : `${maxBytes / MIB} MiB`
  throw new HpurlError(
    'TOO_LARGE',
    `${what} is over ${limit}; raise maxBytes (--max-bytes) if you expect that`,
  )
}

export function checkDepth(depth: number, options: DocumentOptions): void {
  const maxDepth = limitOf('maxDepth', options.maxDepth, 1000)
  if (depth > maxDepth)
    throw new HpurlError(
      'TOO_LARGE',
      `Elements are nested over ${maxDepth} deep; raise maxDepth (--max-depth) if you expect that`,
    )
}

/** Overlapping targets could make a selection far larger than its document. */
export function selectionMeter(options: DocumentOptions): (text: string) => string {
  let size = 0
  return (text) => {
    size += text.length
    checkSize('The selection', size, maxBytesOf(options))
    return text
  }
}

export function badDocument(problem: string): never {
  throw new HpurlError('BAD_DOCUMENT', problem)
}
