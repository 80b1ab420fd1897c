// HTML Standard, "select the indicated part": the empty fragment and "top".

import { percentDecode } from '../../core/decode.js'
import { checkFragment } from '../arguments.js'
import type { Convention } from '../convention.js'

export interface Top {
  kind: 'top'
}

/**
 * Reads the empty fragment, or `top` in any case.
 *
 * @example
 * parseTop('TOP') // { kind: 'top' }
 */
export function parseTop(fragment: string): Top | undefined {
  checkFragment(fragment)
  return /^(top)?$/i.test(percentDecode(fragment)) ? { kind: 'top' } : undefined
}

/**
 * The empty fragment, which no element's id can take over.
 *
 * @example
 * formatTop() // ''
 */
export const formatTop = (): string => ''

export const top: Convention<Top> = {
  kind: 'top',
  parse: parseTop,
  format: formatTop,
  describe: () => 'The top of the document',
}
