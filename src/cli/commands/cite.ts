import type { CiteOptions } from '../../documents/types.js'
import { ask } from '../documents/ask.js'
import { DOCUMENT_FLAGS } from '../documents/flags.js'
import { FAILED, Failure } from '../failure.js'
import { print, safeLine, safeLink, warn } from '../io/terminal.js'
import { flag, operand, type Usage, wholeNumber } from '../usage.js'

export const usage: Usage = {
  summary: 'print a link to a quote in a document',
  takes: [
    operand('<file>'),
    operand('<quote>'),
    ...DOCUMENT_FLAGS,
    wholeNumber('--occurrence <n>', 'which one to cite, if the quote is not unique'),
    flag('--exact', 'fail unless the document has these very characters, in whole words'),
  ],
  examples: ["hpurl cite page.html 'a snowy owl'"],
}

/** Escapes only what would end the name in a link, or be dropped or decoded. */
const linkTo = (path: string): string =>
  safeLink(path.replace(/[#?\t\n\r]|%(?=[\da-f]{2})/gi, encodeURIComponent))

export async function run(
  path: string,
  quote: string,
  { exact, ...options }: CiteOptions & { exact?: boolean },
): Promise<void> {
  const { fragment, doubt } = await ask('cite', path, quote, options)
  if (doubt && exact) throw new Failure(doubt, FAILED)
  if (doubt) warn(doubt)
  if (/^(!s\d*!|char=)/.test(fragment))
    warn(
      'No text fragment tells this copy from an earlier one, so browsers will not follow the link; quote more',
    )
  await print(safeLine(`${path === '-' ? '' : linkTo(path)}#${fragment}`))
}
