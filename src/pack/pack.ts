import { deflateSync, Inflate } from 'fflate'
import { fromBase64url, toBase64url } from '../base/base64url.js'
import { HpurlError } from '../base/error.js'
import { joinBytes } from '../base/join-bytes.js'
import { toJson } from '../base/json.js'
import { limitOf } from '../base/limit.js'
import { fromUtf8, toUtf8 } from '../base/utf8.js'

const DEFLATED = 'z'
const PLAIN = 'j'
const MAX_BYTES = 16 * 1024 * 1024
/** DEFLATE expands at most 1,032 times, so a step of this size cannot overshoot the limit by more than 4 MiB. */
const STEP = 4096

/**
 * The limit on a value's size.
 *
 * @example
 * const options: PackOptions = { maxBytes: 100_000 }
 */
export interface PackOptions {
  /** The most bytes that the value's JSON may have. 16 MiB by default. */
  maxBytes?: number | undefined
}

function checkSize(size: number, maxBytes: number): void {
  if (size > maxBytes)
    throw new HpurlError(
      'TOO_LARGE',
      `The value is over ${maxBytes} bytes; raise maxBytes if you expect that`,
    )
}

/**
 * Any JSON value as short, URL-safe text.
 *
 * @example
 * update('https://play.example/', { doc: pack({ code: 'console.log(1)' }) })
 */
export function pack(value: unknown, options?: PackOptions): string {
  const json = toUtf8(toJson(value))
  checkSize(json.length, limitOf('maxBytes', options?.maxBytes, MAX_BYTES))
  const deflated = deflateSync(json, { level: 9 })
  return deflated.length < json.length ? DEFLATED + toBase64url(deflated) : PLAIN + toBase64url(json)
}

function inflate(deflated: Uint8Array, maxBytes: number): Uint8Array {
  const chunks: Uint8Array[] = []
  let size = 0
  const inflater = new Inflate((chunk) => {
    size += chunk.length
    checkSize(size, maxBytes)
    chunks.push(chunk)
  })
  for (let at = 0, idle = 0; at < deflated.length; at += STEP) {
    const before = size
    inflater.push(deflated.subarray(at, at + STEP), at + STEP >= deflated.length)
    // No block waits for more than 64 KiB. Beyond that it is junk, which fflate would copy again on every step.
    idle = size > before ? 0 : idle + STEP
    if (idle > 2 ** 17) throw new Error('Data after the last block')
  }
  return joinBytes(chunks)
}

/**
 * The value that `pack` was given. The text is untrusted, so check the value's shape before you use it.
 *
 * @example
 * unpack('jeyJhIjoxfQ') // { a: 1 }
 */
export function unpack(text: string, options?: PackOptions): unknown {
  const maxBytes = limitOf('maxBytes', options?.maxBytes, MAX_BYTES)
  const version = typeof text === 'string' ? text[0] : undefined
  if (version !== DEFLATED && version !== PLAIN) {
    throw new HpurlError(
      'UNPACK_FAILED',
      'Unknown version: this is not a packed value, or it is from a newer release',
    )
  }
  // `pack` never makes the data longer than the JSON.
  checkSize(Math.floor((text.length - 1) * 0.75), maxBytes)
  try {
    const bytes = fromBase64url(text.slice(1))
    return JSON.parse(fromUtf8(version === PLAIN ? bytes : inflate(bytes, maxBytes)))
  } catch (error) {
    if (error instanceof HpurlError) throw error
    throw new HpurlError(
      'UNPACK_FAILED',
      'The packed value is cut short or altered; copy the whole link again',
    )
  }
}
