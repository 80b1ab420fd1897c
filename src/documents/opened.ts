// A document in memory with its reader: all that `openDocument` and the shortcuts share.
import { HpurlError } from '../base/error.js'
import { cut } from '../core/link.js'
import { brokenRule, type Fragment, fragmentOf, readingsOf } from '../fragments/identify.js'
import { extensionOf, IN_SOURCE } from '../fragments/media-type.js'
import type { Reading } from '../fragments/registry.js'
import { checkSize, maxBytesOf } from './limits.js'
import { once } from './once.js'
import { type Content, fallback, type Host, malformed, missing, type Reader, unchecked } from './reader.js'
import { DOCUMENT_TYPES, type DocumentType, PLAIN_TEXT, typeNamed } from './registry.js'
import type { Data } from './source/chunks.js'
import { beginningOf, contentOf } from './source/content.js'
import { checkDigests } from './source/digest.js'
import type { DocumentOptions, Outcome } from './types.js'

export interface Opened {
  type: DocumentType
  content: Content
  reader: Reader
  /** The reader of the same content as plain text. */
  source(): Promise<Reader>
}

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
  const shown = DOCUMENT_TYPES.find(({ signature }) => signature?.test(beginning))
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
  const host: Host = {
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
  return { type, content, reader: (await type.load()).read(content, host), source: host.source }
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

/** Asks the type's own reader, and then the source for what that reader leaves. */
async function seek(opened: Opened, readings: Reading[], fragment: Fragment): Promise<Outcome | undefined> {
  const { type, content, reader } = opened
  const inSource = readings.filter(({ kind }) => IN_SOURCE.includes(kind))
  const hash = readings.find((reading) => reading.kind === 'package-hash')
  if (hash && inSource.length === 0) return checkDigests(hash, content.bytes())

  // Markup need not be parsed for `#L3` unless it could have that id.
  const isOnlySource =
    type.markup &&
    inSource.length > 0 &&
    readings[0]?.kind !== 'text' &&
    !content.text().includes(fragment.prefix)
  const isReadable = content.partial ? type.readsHeads : !isOnlySource
  const own = isReadable ? await reader.follow(readings, fragment) : undefined
  if (own?.targets.length || type.isBinary || (own && inSource.length === 0)) return own
  return (await (await opened.source()).follow(own ? inSource : readings, fragment)) ?? own
}

/** Browsers drop a text directive that is malformed or matches nothing, and go on with the rest of the fragment. */
function lostDirectives({ whole = '' }: Fragment, { targets }: Outcome): number {
  const [, directives = ''] = cut(whole, ':~:')
  const named = directives.split('&').filter((directive) => directive.startsWith('text='))
  return named.length - targets.filter(({ kind }) => kind === 'text').length
}

export async function followIn(opened: Opened, fragment: Fragment): Promise<Outcome> {
  const { name, conventions } = opened.type
  const outcome =
    (await seek(opened, readingsOf(fragment, conventions), fragment)) ??
    missing(`The fragment is not one that selects anything in ${name} documents`)
  const { status, targets } = outcome

  if (fragment.whole?.startsWith('?') && !fragment.whole.includes(':~:') && targets[0]?.kind !== 'id')
    return unchecked(targets, 'Only a script can tell what parameters mean')
  if (status === 'found' && lostDirectives(fragment, outcome) > 0)
    return fallback(
      targets,
      brokenRule(fragment, ['text']) ?? 'A passage that the fragment quotes was not found',
    )
  if (targets.length > 0) return outcome
  if (!fragment.whole) return { status: 'found', targets, reason: 'The link names the whole document' }
  const rule = brokenRule(fragment, conventions)
  return rule ? malformed(`The fragment is ignored. ${rule}`) : outcome
}

/** The fragment of the closest place that holds a quote. */
export async function citeIn({ type, reader }: Opened, quote: string, occurrence?: number): Promise<string> {
  if (!reader.cite)
    throw new HpurlError('UNSUPPORTED_TYPE', `There is no text to quote in ${type.name} documents`)
  const citations = await reader.cite(quote)
  const least = citations.reduce((distance, citation) => Math.min(distance, citation.distance), Infinity)
  const best = citations.filter(({ distance }) => distance === least)
  if (best.length === 0) throw new HpurlError('QUOTE_NOT_FOUND', 'The quote was not found in the document')
  if (best.length > 1 && !occurrence) {
    throw new HpurlError(
      'QUOTE_NOT_UNIQUE',
      `The quote is not unique: it stands ${best.length} times; quote more, or choose an occurrence`,
    )
  }
  const chosen = best[(occurrence ?? 1) - 1]
  if (chosen) return chosen.fragment()
  throw new HpurlError(
    'QUOTE_NOT_FOUND',
    `The quote has no occurrence ${occurrence}; the last is ${best.length}`,
  )
}
