import { extname } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { declaredType, typeNamed } from '../../documents/registry.js'
import type { CiteOptions, Outcome } from '../../documents/types.js'
import { Failure } from '../failure.js'
import { delimiterNamed } from '../io/delimiter-flag.js'

interface Answers {
  follow: Outcome & { note?: string }
  cite: string
}

/** Follows a link or cites a quote in a file. Its extension is its type, unless the flags give one. */
export async function ask<Verb extends keyof Answers>(
  verb: Verb,
  path: string,
  text: string,
  flags: CiteOptions,
): Promise<Answers[Verb]> {
  const extension = extname(path)
  const type = flags.type ?? (extension && typeNamed(extension) ? extension : undefined)
  const options = { ...flags, type, delimiter: delimiterNamed(flags.delimiter) }
  const mayBePdf = (declaredType(type)?.name ?? 'pdf') === 'pdf'
  const answer = mayBePdf ? (await import('./guarded.js')).askGuarded : (await import('./question.js')).answer
  try {
    return (await answer({ verb, path, text, options })) as Answers[Verb]
  } catch (error) {
    // An oversized document is an unreadable file, whereas elsewhere `TOO_LARGE` is a failed link.
    if (error instanceof HpurlError && error.code === 'TOO_LARGE')
      throw new Failure(`${error.code}: ${error.message}`)
    throw error
  }
}
