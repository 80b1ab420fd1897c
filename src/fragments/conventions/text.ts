// WICG, "URL Fragment Text Directives".

import { percentDecode } from '../../core/decode.js'
import { cut } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import { type Convention, defined } from '../convention.js'
import { escapeText } from '../escape.js'

export interface TextDirective {
  prefix?: string | undefined
  start: string
  end?: string | undefined
  suffix?: string | undefined
}

export interface TextFragment {
  kind: 'text'
  directives: TextDirective[]
}

const DIRECTIVE = /^text=(?:([^,-]+)-,)?([^,-]+)(?:,([^,-]+))?(?:,-([^,-]+))?$/

/**
 * Reads the text directives after `:~:`. An invalid one is dropped alone.
 *
 * @example
 * parseTextFragment(':~:text=a-,b') // { kind: 'text', directives: [{ prefix: 'a', start: 'b' }] }
 */
export function parseTextFragment(fragment: string): TextFragment | undefined {
  checkFragment(fragment)
  const directives = (cut(fragment, ':~:')[1] ?? '').split('&').flatMap((item) => {
    const [, prefix, start, end, suffix] =
      DIRECTIVE.exec(item)?.map((term) => term && percentDecode(term)) ?? []
    return start ? [defined({ prefix, start, end, suffix })] : []
  })
  return directives.length ? { kind: 'text', directives } : undefined
}

// Besides the grammar's own marks, this keeps Markdown and chat clients from cutting the link short.
const term = (text: string): string => escapeText(text, /[^\w%.]|[._]$/g)

function formatDirective({ prefix, start, end, suffix }: TextDirective): string {
  const terms = [prefix && `${term(prefix)}-`, term(start), end && term(end), suffix && `-${term(suffix)}`]
  return `text=${terms.filter(Boolean).join(',')}`
}

/**
 * Writes text directives, with their `:~:`.
 *
 * @example
 * formatTextFragment({ kind: 'text', directives: [{ start: 'well-kept' }] }) // ':~:text=well%2Dkept'
 */
export function formatTextFragment(reading: TextFragment): string {
  const { directives } = withFields(reading, 'directives')
  return `:~:${directives.map(formatDirective).join('&')}`
}

function describeDirective({ prefix, start, end, suffix }: TextDirective): string {
  const passage = end ? `from "${start}" to "${end}"` : `"${start}"`
  return [passage, prefix && `after "${prefix}"`, suffix && `before "${suffix}"`].filter(Boolean).join(', ')
}

export const text: Convention<TextFragment> = {
  kind: 'text',
  reads: 'whole',
  parse: parseTextFragment,
  format: formatTextFragment,
  describe: ({ directives }) => `The text ${directives.map(describeDirective).join('; and ')}`,
  rule: [
    /:~:/,
    'A text directive is text=[prefix-,]start[,end][,-suffix], with "-", "," and "&" escaped in each term',
  ],
}
