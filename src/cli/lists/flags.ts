import { ENCODING, flag, operand, wholeNumber } from '../usage.js'

export interface ListFlags {
  input?: string
  encoding?: string
  keepBlank?: boolean
  jobs?: number
}

export const LIST_INPUT = [
  operand('[links...]', 'without any, a list is read from standard input, a link a line'),
  flag('--input <file>', 'read the list from a file'),
  flag('--keep-blank', 'print a blank line for a blank line, so that the output lines up with the list'),
  ENCODING,
]

export const JOBS = wholeNumber('--jobs <n>', 'threads for a long list (default: every core)')
