// HTML Standard, "select the indicated part": an element's id, or an anchor's name.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeText } from '../escape.js'
import { hideTokens } from './oauth.js'

export interface ElementId {
  kind: 'id'
  id: string
}

/**
 * Reads any text as an id.
 *
 * @example
 * parseId('caf%C3%A9') // { kind: 'id', id: 'café' }
 */
export function parseId(fragment: string): ElementId | undefined {
  checkFragment(fragment)
  return fragment ? { kind: 'id', id: percentDecode(fragment) } : undefined
}

/**
 * Writes an id.
 *
 * @example
 * formatId({ kind: 'id', id: 'why?' }) // 'why%3F'
 */
export function formatId(reading: ElementId): string {
  const { id } = withFields(reading, 'id')
  return escapeText(id)
}

export const id: Convention<ElementId> = {
  kind: 'id',
  parse: parseId,
  format: formatId,
  describe: (reading) => `The element whose id or name is "${hideTokens(reading.id)}"`,
}
