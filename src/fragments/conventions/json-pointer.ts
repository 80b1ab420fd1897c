// RFC 6901, section 6, "URI Fragment Identifier Representation".

import { percentDecode } from '../../core/decode.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { escapeText } from '../escape.js'

export interface JsonPointer {
  kind: 'json-pointer'
  /** Keys and array indexes; none for the whole document. */
  path: string[]
}

/**
 * Reads a JSON Pointer.
 *
 * @example
 * parseJsonPointer('/in~1out/0') // { kind: 'json-pointer', path: ['in/out', '0'] }
 */
export function parseJsonPointer(fragment: string): JsonPointer | undefined {
  checkFragment(fragment)
  const pointer = percentDecode(fragment)
  if (/^[^/]|~(?![01])/.test(pointer)) return undefined
  const tokens = pointer.split('/').slice(1)
  return {
    kind: 'json-pointer',
    path: tokens.map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~')),
  }
}

/**
 * Writes a JSON Pointer.
 *
 * @example
 * formatJsonPointer({ kind: 'json-pointer', path: ['in/out'] }) // '/in~1out'
 */
export function formatJsonPointer(reading: JsonPointer): string {
  const { path } = withFields(reading, 'path')
  return escapeText(
    path.map((token) => `/${`${token}`.replaceAll('~', '~0').replaceAll('/', '~1')}`).join(''),
  )
}

export const jsonPointer: Convention<JsonPointer> = {
  kind: 'json-pointer',
  parse: (fragment, { typed }) => (fragment || typed ? parseJsonPointer(fragment) : undefined),
  format: formatJsonPointer,
  describe: ({ path }) =>
    path.length
      ? `The JSON value at ${path.map((token) => `"${token}"`).join(' → ')}`
      : 'The whole JSON document',
  rule: [/\//, 'A JSON Pointer starts with "/", and "~" in it must be "~0" or "~1"'],
}
