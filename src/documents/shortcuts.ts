// One question to a document, which is opened for it and closed again.
import type { Link } from '../core/link.js'
import { fragmentOf, readingsOf } from '../fragments/identify.js'
import { extensionOf } from '../fragments/media-type.js'
import type { Reading } from '../fragments/registry.js'
import { checkOptions } from './arguments.js'
import { openWith } from './document.js'
import { maxBytesOf } from './limits.js'
import { followIn } from './opened/follow.js'
import { isHeadEnough, open, using } from './opened/open.js'
import type { FindQuoteOptions, QuoteResult, TextQuoteSelector } from './quotes/types.js'
import { declaredType, typeNamed } from './registry.js'
import { type Data, headsOf, readWhole } from './source/chunks.js'
import type { CiteOptions, DocumentOptions, Outcome, Source, Target } from './types.js'

/** Whether the start of a document can settle a reading: it has an end, and checks nothing beyond it. */
function isNearStart(reading: Reading): boolean {
  if (reading.kind === 'text-range') return reading.end !== undefined && !reading.checks
  if (reading.kind === 'csv')
    return reading.selections.every(({ rows, columns = [] }) => rows && ![...rows, ...columns].includes('*'))
  return reading.kind === 'lines'
}

/** Reads no more of the source than the fragment needs. */
async function followOnce(link: Link, source: Source, options: DocumentOptions): Promise<Outcome> {
  checkOptions(options)
  const fragment = fragmentOf(link)
  const known = declaredType(options.type) ?? typeNamed(extensionOf(fragment.base))
  const readings = readingsOf(fragment, known?.conventions)
  const maxBytes = maxBytesOf(options, known?.maxBytes)
  const followThrough = (data: Data, partial = false): Promise<Outcome> =>
    using(open(data, options, { known, readings, partial }), (opened) => followIn(opened, fragment))

  // A recording's bytes are never looked at, so one of any size will do.
  if (known?.name === 'media' && !readings.some(({ kind }) => kind === 'package-hash'))
    return followThrough('')
  const mayBeInHead = readings.some(isNearStart) && readings.every(({ kind }) => kind !== 'text')
  if (!mayBeInHead) return followThrough(await readWhole(source, maxBytes))

  let whole: Data = ''
  for await (const { data, partial } of headsOf(source, maxBytes)) {
    if (!partial) whole = data
    else if (isHeadEnough(data, options, { known, readings })) {
      const outcome = await followThrough(data, true)
      if (outcome.targets.length > 0) return outcome
    }
  }
  return followThrough(whole)
}

/**
 * As `select`, but it also gives a status. `reason` is there when there is no target, and says why. Targets that
 * are not all that was named come with a `note`.
 *
 * @example
 * await follow('notes.txt#L9', 'one line') // { status: 'missing', targets: [], reason: 'The text ends before line 9' }
 */
export async function follow(
  link: Link,
  source: Source,
  options: DocumentOptions = {},
): Promise<Outcome & { note?: string }> {
  const outcome = await followOnce(link, source, options)
  const { status, targets, reason } = outcome
  return reason && targets.length > 0 ? { status, targets, note: reason } : outcome
}

/**
 * The parts of a document that a link's fragment points at, or `[]`. Of a stream or a `Blob`, early rows and
 * lines are taken without reading the rest.
 *
 * @example
 * const [target] = await select('birds.csv#row=2', 'name,count\nowl,3\n')
 * target?.text // 'owl,3'
 */
export const select = async (link: Link, source: Source, options?: DocumentOptions): Promise<Target[]> =>
  (await follow(link, source, options)).targets

/**
 * The best fragment that selects a quote, without the `#`. Whitespace may differ, and so may case and accents
 * if the quote stands nowhere as it is given. It throws if the quote is missing or not unique.
 *
 * @example
 * await cite('name,count\nowl,3\n', 'owl', { type: 'text/csv' }) // 'cell=2,1'
 */
export async function cite(source: Source, quote: string, options: CiteOptions = {}): Promise<string> {
  const document = await openWith(source, options)
  try {
    return await document.cite(quote, options)
  } finally {
    await document.close()
  }
}

/**
 * Says how well a document has a quote, and gives the document's own words, a fragment and a selector. Given a
 * stored selector, it finds that passage again. For HTML, Markdown, text, PDF and EPUB.
 *
 * @example
 * const { match, text } = await findQuote('The drug is unsafe for children.', 'safe for children')
 * match // 'near'
 * text // 'unsafe for children'
 */
export async function findQuote(
  source: Source,
  quote: string | TextQuoteSelector,
  options: FindQuoteOptions = {},
): Promise<QuoteResult> {
  const document = await openWith(source, options)
  try {
    return await document.findQuote(quote, options)
  } finally {
    await document.close()
  }
}
