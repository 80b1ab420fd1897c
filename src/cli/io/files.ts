import { fstatSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { HpurlError } from '../../base/error.js'
import { decodeText } from '../../documents/source/decode.js'
import { Failure } from '../failure.js'

const REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
  EEXIST: 'it exists already, and a key is never overwritten',
  ENOSPC: 'the disk is full',
  EFBIG: 'the file is over the limit on its size',
  ENAMETOOLONG: 'the name is too long',
}

export function fileFailure(action: string, path: string, error: unknown): Failure {
  const { code = '', message } = error as NodeJS.ErrnoException
  return new Failure(`Cannot ${action} ${path.slice(0, 300)}: ${REASONS[code] ?? message}`)
}

export type Input = AsyncIterable<Buffer> & { size?: number }

/** A file, or standard input for none or `-`. */
export async function openInput(path = '-'): Promise<Input> {
  if (path === '-') {
    // Node would read a folder as empty.
    if (fstatSync(0).isDirectory()) throw fileFailure('read', 'standard input', { code: 'EISDIR' })
    return process.stdin
  }
  try {
    const file = await open(path)
    const stats = await file.stat()
    if (stats.isDirectory()) throw { code: 'EISDIR' }
    return Object.assign(file.createReadStream(), { size: stats.size })
  } catch (error) {
    throw fileFailure('read', path, error)
  }
}

/** At least the first `size` bytes of a stream, if it has that many, and the stream from its start. */
export async function peek(
  input: AsyncIterable<Buffer>,
  size: number,
): Promise<{ head: Buffer; chunks: AsyncIterable<Buffer> }> {
  const iterator = input[Symbol.asyncIterator]()
  let head = Buffer.alloc(0)
  while (head.length < size) {
    const next = await iterator.next()
    if (next.done) break
    head = Buffer.concat([head, next.value])
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    yield head
    yield* { [Symbol.asyncIterator]: () => iterator }
  }
  return { head, chunks: chunks() }
}

export async function readBytes(path: string | undefined, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of await openInput(path)) {
    size += chunk.length
    if (size > maxBytes) throw new HpurlError('TOO_LARGE', `${path ?? 'The input'} is over ${maxBytes} bytes`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** A whole text file, in whatever encoding it was saved. */
export async function readText(
  path: string | undefined,
  maxBytes: number,
  encoding?: string,
): Promise<string> {
  return decodeText(await readBytes(path, maxBytes), { encoding }).text
}
