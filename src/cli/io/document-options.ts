import { extname } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { typeNamed } from '../../documents/registry.js'
import type { DocumentOptions } from '../../documents/types.js'
import { Failure } from '../failure.js'
import { ENCODING, flag, wholeNumber } from '../usage.js'

export const DOCUMENT_FLAGS = [
  flag('--type <type>', 'a media type or extension (default: by name, then by content)'),
  flag('--delimiter <character>', 'between CSV fields, or "tab" (default: detected)'),
  ENCODING,
  wholeNumber('--max-bytes <n>', 'the limit on a document (default: 32 MiB for markup, else 256 MiB)'),
  wholeNumber('--max-depth <n>', 'the limit on nested elements (default: 1000)'),
]

/** The flags, with the file's extension as the type where it is a known one. */
export function optionsFor<Options extends DocumentOptions>(path: string, flags: Options): Options {
  const extension = extname(path)
  const type = flags.type ?? (extension && typeNamed(extension) ? extension : undefined)
  return { ...flags, type, delimiter: flags.delimiter?.replace(/^(tab|\\t)$/, '\t') }
}

/** An oversized document is an unreadable file, whereas elsewhere `TOO_LARGE` is a failed link. */
export function asUnreadable(error: unknown): never {
  throw error instanceof HpurlError && error.code === 'TOO_LARGE'
    ? new Failure(`${error.code}: ${error.message}`)
    : error
}
