import { extname } from 'node:path'
import { HpurlError } from '../base/error.js'
import type { DocumentOptions } from '../documents/types.js'
import { familyOfType } from '../fragments/media-type.js'
import { Failure } from './failure.js'

/** The flags, with the file's extension as the type where it is a known one. */
export function optionsFor<Options extends DocumentOptions>(path: string, flags: Options): Options {
  const extension = extname(path)
  const type = flags.type ?? (extension && familyOfType(extension) ? extension : undefined)
  return { ...flags, type, delimiter: flags.delimiter?.replace(/^(tab|\\t)$/, '\t') }
}

/** An oversized document is an unreadable file, whereas elsewhere `TOO_LARGE` is a failed link. */
export function asUnreadable(error: unknown): never {
  throw error instanceof HpurlError && error.code === 'TOO_LARGE'
    ? new Failure(`${error.code}: ${error.message}`)
    : error
}
