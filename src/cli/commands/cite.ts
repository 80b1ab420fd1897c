import type { CiteOptions } from '../../documents/types.js'
import { ask } from '../documents/ask.js'
import { DOCUMENT_FLAGS } from '../documents/flags.js'
import { print, safeLine, safeLink } from '../io/terminal.js'
import { operand, type Usage, wholeNumber } from '../usage.js'

export const usage: Usage = {
  summary: 'print a link to a quote in a document',
  takes: [
    operand('<file>'),
    operand('<quote>'),
    ...DOCUMENT_FLAGS,
    wholeNumber('--occurrence <n>', 'which one to cite, if the quote is not unique'),
  ],
  examples: ["hpurl cite page.html 'a snowy owl'"],
}

/** Escapes only what would end the name in a link, or be dropped or decoded. */
const linkTo = (path: string): string =>
  safeLink(path.replace(/[#?\t\n\r]|%(?=[\da-f]{2})/gi, encodeURIComponent))

export async function run(path: string, quote: string, flags: CiteOptions): Promise<void> {
  const fragment = await ask('cite', path, quote, flags)
  await print(safeLine(`${path === '-' ? '' : linkTo(path)}#${fragment}`))
}
