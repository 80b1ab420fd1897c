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
  ENAMETOOLONG: 'the name is too long',
}

export function fileFailure(action: string, path: string, error: unknown): Failure {
  const { code = '', message } = error as NodeJS.ErrnoException
  return new Failure(`Cannot ${action} ${path.slice(0, 300)}: ${REASONS[code] ?? message}`)
}

export type Input = AsyncIterable<Uint8Array> & { size?: number }

/** A file, or standard input for none or `-`. */
export async function openInput(path = '-'): Promise<Input> {
  if (path === '-') return process.stdin
  try {
    const file = await open(path)
    const stats = await file.stat()
    if (stats.isDirectory()) throw { code: 'EISDIR' }
    return Object.assign(file.createReadStream(), { size: stats.size })
  } catch (error) {
    throw fileFailure('read', path, error)
  }
}

/** A whole text file, in whatever encoding it was saved. */
export async function readText(path: string | undefined, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of await openInput(path)) {
    size += chunk.length
    if (size > maxBytes) throw new HpurlError('TOO_LARGE', `${path ?? 'The input'} is over ${maxBytes} bytes`)
    chunks.push(chunk)
  }
  return decodeText(Buffer.concat(chunks)).text
}
