import { flag, operand, wholeNumber } from '../usage.js'

export const LIST_INPUT = [
  operand('[links...]', 'without any, a list is read from standard input, a link a line'),
  flag('--input <file>', 'read the list from a file'),
]

export const JOBS = wholeNumber('--jobs <n>', 'threads for a long list (default: every core)')
