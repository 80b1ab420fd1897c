import { HpurlError } from '../../base/error.js'
import type { FindQuoteOptions } from '../../documents/quotes/types.js'
import { ask } from '../documents/ask.js'
import { DOCUMENT_FLAGS } from '../documents/flags.js'
import { quoteLines } from '../documents/quote-lines.js'
import { FAILED, Failure } from '../failure.js'
import { readText } from '../io/files.js'
import { print, safeJson } from '../io/terminal.js'
import { flag, operand, repeatable, type Usage } from '../usage.js'

export const usage: Usage = {
  summary: 'check many quotes against a document, and print a line of JSON for each',
  takes: [
    operand('<file>'),
    operand('[list]', 'a quote on each line, as text or JSON (default: standard input)'),
    ...DOCUMENT_FLAGS,
    repeatable('--exclude <selector>', 'elements to leave out, such as nav or .sidebar'),
    flag('--exact', 'fail unless every quote is exact (default: unless it is exact, loose or elided)'),
  ],
  examples: [
    'hpurl quotes report.pdf quotes.txt',
    `echo '{"id":7,"quote":"owls hunt … at night"}' | hpurl quotes page.html --exclude nav`,
  ],
}

const MAX_LIST_BYTES = 64 * 2 ** 20

/** A list that is not text is most likely the document. */
const readList = (list: string | undefined): Promise<string> =>
  readText(list, MAX_LIST_BYTES).catch((error) => {
    if (!(error instanceof HpurlError) || error.code !== 'BAD_DOCUMENT') throw error
    throw new Failure(
      `The list ${list ?? 'on standard input'} is not text; the document comes first, then the list`,
    )
  })

export async function run(
  path: string,
  list: string | undefined,
  { exact, ...options }: FindQuoteOptions & { exact?: boolean },
): Promise<void> {
  if (path === '-' && (list ?? '-') === '-')
    throw new Failure('The document and the list cannot both be on standard input')
  const lines = quoteLines(await readList(list))
  if (lines.length === 0) throw new Failure('The list has no quotes')
  const answers = await ask('quotes', path, lines, options)
  await print(answers.map(safeJson).join('\n'))

  const passing = exact ? ['exact'] : ['exact', 'loose', 'elided']
  const failed = answers.filter((answer) => !('match' in answer && passing.includes(answer.match))).length
  if (failed)
    throw new Failure(
      `${failed} of ${answers.length} quotes are not ${exact ? 'exact' : 'in the document as they are given'}`,
      FAILED,
    )
}
