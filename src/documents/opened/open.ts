import { fragmentOf, readingsOf } from '../../fragments/identify.js'
import { extensionOf } from '../../fragments/media-type.js'
import type { Reading } from '../../fragments/registry.js'
import { checkSize, maxBytesOf } from '../limits.js'
import { once } from '../once.js'
import type { ReaderHost } from '../reader.js'
import { DOCUMENT_TYPES, type DocumentType, PLAIN_TEXT, typeNamed } from '../registry.js'
import type { Data } from '../source/chunks.js'
import { beginningOf, contentOf, zipDirectoryOf } from '../source/content.js'
import type { DocumentOptions } from '../types.js'
import { followIn } from './follow.js'
import type { Opened } from './opened.js'

interface Clues {
  /** From the `type` option or the link's extension. */
  known: DocumentType | undefined
  /** The fragment to follow, for content that does not show its type. */
  readings?: Reading[]
  partial?: boolean
}

function typeOf(data: Data, { known, readings = [] }: Clues): DocumentType {
  if (known) return known
  const beginning = beginningOf(data)
  const directory = beginning.startsWith('PK') ? zipDirectoryOf(data) : ''
  const shown = DOCUMENT_TYPES.find(
    ({ signature, zipEntry }) => signature?.test(beginning) || zipEntry?.test(directory),
  )
  const [implied] = readings.flatMap(({ kind }) =>
    DOCUMENT_TYPES.filter(({ impliedBy }) => impliedBy?.includes(kind)),
  )
  return shown ?? implied ?? PLAIN_TEXT
}

/** Further down in markup, an element may have a line link for its id. Only what is too large to parse has none. */
export function isHeadEnough(head: Data, options: DocumentOptions, clues: Clues): boolean {
  const { markup, maxBytes } = typeOf(head, clues)
  return !markup || head.length > maxBytesOf(options, maxBytes)
}

export async function open(data: Data, options: DocumentOptions, clues: Clues): Promise<Opened> {
  const type = typeOf(data, clues)
  if (!clues.partial) checkSize('The document', data.length, maxBytesOf(options, type.maxBytes))
  const content = contentOf(data, options, { markup: type.markup, partial: clues.partial })
  const host: ReaderHost = {
    source: once(async () => (await PLAIN_TEXT.load()).read(content, host)),
    followEmbedded(link, bytes) {
      const fragment = fragmentOf(link)
      const known = typeNamed(extensionOf(fragment.base))
      const readings = readingsOf(fragment, known?.conventions)
      return using(open(bytes, { ...options, type: undefined }, { known, readings }), (embedded) =>
        followIn(embedded, fragment),
      )
    },
  }
  const reader = (await type.load()).read(content, host)
  return {
    type,
    content,
    reader,
    source: host.source,
    givenText: typeof data === 'string' ? data : undefined,
  }
}

/** Works on a document, and closes it. */
export async function using<Result>(
  opening: Promise<Opened>,
  work: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  const opened = await opening
  try {
    return await work(opened)
  } finally {
    await opened.reader.close?.()
  }
}
