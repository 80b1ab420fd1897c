import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js'
import { once } from '../once.js'
import type { Content } from '../reader.js'
import type { DocumentOptions } from '../types.js'
import type { Data } from './chunks.js'
import { type DecodeHints, decode, decodeText } from './decode.js'
import { indexLines } from './lines.js'

/** How a document begins, for telling its type. */
export function beginningOf(data: Data): string {
  if (typeof data === 'string') return data.slice(0, 1024).trimStart()
  // The binary fields of a zip header must keep one character a byte.
  const bytewise = isomorphicDecode(data.subarray(0, 64))
  return bytewise.startsWith('PK') ? bytewise : decode(data.subarray(0, 2048)).text.trimStart()
}

const MAX_DIRECTORY_BYTES = 2 ** 20

/** The end of a zip archive, which lists its files. */
export const zipDirectoryOf = (data: Data): string =>
  typeof data === 'string'
    ? data.slice(-MAX_DIRECTORY_BYTES)
    : isomorphicDecode(data.subarray(-MAX_DIRECTORY_BYTES))

export function contentOf(
  data: Data,
  options: DocumentOptions,
  { markup, partial = false }: { markup?: DecodeHints['markup']; partial?: boolean | undefined } = {},
): Content {
  const decoded = once((): { text: string; encoding?: string } =>
    typeof data === 'string'
      ? { text: data.replace(/^\ufeff/, '') }
      : decodeText(data, { ...options, markup }),
  )
  return {
    options,
    partial,
    bytes: once(() => (typeof data === 'string' ? new TextEncoder().encode(data) : data)),
    text: () => decoded().text,
    encoding: () => decoded().encoding,
    lines: once(() => indexLines(decoded().text)),
  }
}
