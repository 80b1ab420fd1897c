import type { ErrorCode } from '../../base/error.js'
import { type FindQuoteOptions, follow, type Outcome, openDocument } from '../../documents/index.js'
import { openInput } from '../io/files.js'
import { citeGraded, type GradedCitation } from './graded-citation.js'
import { answerLines, type QuoteAnswer, type QuoteLine } from './quote-lines.js'

/** What each command asks about, and what it is told. */
export interface Verbs {
  follow: { subject: string; answer: Outcome & { note?: string } }
  cite: { subject: string; answer: GradedCitation }
  quotes: { subject: QuoteLine[]; answer: QuoteAnswer[] }
}

/** What a command asks of a file. It is plain data, so that another thread can answer it. */
export type Question = {
  [Verb in keyof Verbs]: {
    verb: Verb
    path: string
    subject: Verbs[Verb]['subject']
    options: FindQuoteOptions
  }
}[keyof Verbs]

export type QuestionResult = { answer: unknown } | { code: ErrorCode | undefined; message: string }

export async function answer({ verb, path, subject, options }: Question): Promise<unknown> {
  const input = await openInput(path)
  if (verb === 'follow') return follow(subject, input, options)
  const { occurrence, ...toOpen } = options
  const document = await openDocument(input, toOpen)
  try {
    return await (verb === 'cite'
      ? citeGraded(document, subject, occurrence)
      : answerLines(document, subject))
  } finally {
    await document.close()
  }
}
