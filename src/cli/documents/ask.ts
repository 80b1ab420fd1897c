import { extname } from 'node:path'
import { HpurlError } from '../../base/error.js'
import type { FindQuoteOptions } from '../../documents/quotes/types.js'
import { declaredType, typeNamed } from '../../documents/registry.js'
import { Failure } from '../failure.js'
import { delimiterNamed } from '../io/delimiter-flag.js'
import type { Question, Verbs } from './question.js'

/** Puts a question to a file. Its extension is its type, unless the flags give one. */
export async function ask<Verb extends keyof Verbs>(
  verb: Verb,
  path: string,
  subject: Verbs[Verb]['subject'],
  flags: FindQuoteOptions,
): Promise<Verbs[Verb]['answer']> {
  const extension = extname(path)
  const type = flags.type ?? (extension && typeNamed(extension) ? extension : undefined)
  const options = { ...flags, type, delimiter: delimiterNamed(flags.delimiter) }
  const mayBePdf = (declaredType(type)?.name ?? 'pdf') === 'pdf'
  const answer = mayBePdf ? (await import('./guarded.js')).askGuarded : (await import('./question.js')).answer
  try {
    return (await answer({ verb, path, subject, options } as Question)) as Verbs[Verb]['answer']
  } catch (error) {
    // An oversized document is an unreadable file, whereas elsewhere `TOO_LARGE` is a failed link.
    if (error instanceof HpurlError && error.code === 'TOO_LARGE')
      throw new Failure(`${error.code}: ${error.message}`)
    throw error
  }
}
