// W3C xml:id, and the XPointer Framework's shorthand pointer.

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeText } from '../escape.js'

export interface XmlId {
  kind: 'xml-id'
  id: string
}

/** Namespaces in XML, "NCName". */
export const isNcName = (text: string): boolean =>
  /^[\p{L}\p{Nl}_]/u.test(text) && !/[^\p{L}\p{N}\p{M}_.·‿⁀-]/u.test(text)

/**
 * Reads a shorthand pointer: a name without a colon.
 *
 * @example
 * parseXmlId('intro') // { kind: 'xml-id', id: 'intro' }
 */
export function parseXmlId(fragment: string): XmlId | undefined {
  checkFragment(fragment)
  const id = percentDecode(fragment)
  return isNcName(id) ? { kind: 'xml-id', id } : undefined
}

/**
 * Writes a shorthand pointer.
 *
 * @example
 * formatXmlId({ kind: 'xml-id', id: 'intro' }) // 'intro'
 */
export function formatXmlId(reading: XmlId): string {
  const { id } = withFields(reading, 'id')
  return escapeText(id)
}

export const xmlId: Convention<XmlId> = {
  kind: 'xml-id',
  parse: (fragment, { typed }) => (typed ? parseXmlId(fragment) : undefined),
  format: formatXmlId,
  describe: ({ id }) => `The element whose XML ID is "${id}"`,
}
