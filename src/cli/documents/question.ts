import type { ErrorCode } from '../../base/error.js'
import { type CiteOptions, cite, follow } from '../../documents/index.js'
import { openInput } from '../io/files.js'

/** What `select` or `cite` asks of a file. It is plain data, so that another thread can answer it. */
export interface Question {
  verb: 'follow' | 'cite'
  path: string
  /** The link to follow, or the quote to cite. */
  text: string
  options: CiteOptions
}

export type Reply = { answer: unknown } | { code: ErrorCode | undefined; message: string }

export async function answer({ verb, path, text, options }: Question): Promise<unknown> {
  const input = await openInput(path)
  return verb === 'follow' ? follow(text, input, options) : cite(input, text, options)
}
