import { HpurlError } from '../../base/error.js'
import { joinBytes } from '../../base/join-bytes.js'
import { checkSize } from '../limits.js'
import type { Source } from '../types.js'

const CHUNK_SIZE = 256 * 1024

/** A document as it is held in memory. */
export type Data = string | Uint8Array

/** The source itself, if it needs no reading. */
export function inMemory(source: unknown): Data | undefined {
  if (typeof source === 'string') return source
  // Not `instanceof`, which fails for the bytes of another frame or a test's sandbox.
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
  const isBuffer = Object.prototype.toString.call(source) === '[object ArrayBuffer]'
  return isBuffer ? new Uint8Array(source as ArrayBuffer) : undefined
}

function notADocument(): never {
  throw new HpurlError('INVALID_VALUE', 'A document is text, bytes, a Blob or a stream of bytes')
}

/** Safari's streams cannot be iterated. */
async function* readStream(stream: ReadableStream): AsyncGenerator<unknown> {
  const reader = stream.getReader()
  try {
    for (let step = await reader.read(); !step.done; step = await reader.read()) yield step.value
  } finally {
    await reader.cancel().catch(() => {})
    reader.releaseLock()
  }
}

async function* readBlob(blob: Blob): AsyncGenerator<ArrayBuffer> {
  for (let at = 0; at < blob.size; at += CHUNK_SIZE) yield blob.slice(at, at + CHUNK_SIZE).arrayBuffer()
}

function piecesOf(source: Source): AsyncIterable<unknown> {
  const object = Object(source)
  if (Symbol.asyncIterator in object) return object
  if (typeof object.getReader === 'function') return readStream(object)
  return typeof object.size === 'number' && typeof object.slice === 'function'
    ? readBlob(object)
    : notADocument()
}

/** Ever longer heads of a stream or a `Blob`, from `firstHead` bytes on, and then the whole of it. */
export async function* headsOf(
  source: Source,
  maxBytes: number,
  firstHead = CHUNK_SIZE,
): AsyncGenerator<{ data: Data; partial: boolean }> {
  const held = inMemory(source)
  if (held !== undefined) return yield { data: held, partial: false }

  let chunks: Uint8Array[] = []
  let size = 0
  let nextHead = firstHead
  for await (const piece of piecesOf(source)) {
    const data = inMemory(piece) ?? notADocument()
    const chunk = typeof data === 'string' ? new TextEncoder().encode(data) : data
    chunks.push(chunk)
    size += chunk.length
    if (size >= nextHead || (size > maxBytes && firstHead < Infinity)) {
      const head = joinBytes(chunks)
      chunks = [head]
      nextHead = 2 * size
      yield { data: head, partial: true }
    }
    checkSize('The document', size, maxBytes)
  }
  yield { data: joinBytes(chunks.splice(0)), partial: false }
}

export async function readWhole(source: Source, maxBytes: number): Promise<Data> {
  checkSize('The document', (source as Blob | undefined)?.size ?? 0, maxBytes)
  const { value } = await headsOf(source, maxBytes, Infinity).next()
  return value.data
}
