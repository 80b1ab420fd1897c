// `cite` makes a link and does not vouch for the quote, so the command asks `findQuote` as well.
import { HpurlError } from '../../base/error.js'
import { findQuote, type OpenDocument, type QuoteResult } from '../../documents/index.js'

export interface GradedCitation {
  fragment: string
  /** Why the match is not exact, if it is not. */
  doubt?: string | undefined
}

const MAX_SHOWN = 200

function doubtOf({ match, text = '' }: QuoteResult): string | undefined {
  const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text
  if (match === 'none') return 'The match is not exact'
  return match === 'exact'
    ? undefined
    : `The match is ${match}, not exact; the document says: ${shown.replaceAll('\n', ' ')}`
}

/** Undefined for a type or a quote that `findQuote` does not take. */
const ifGradable = (result: Promise<QuoteResult>): Promise<QuoteResult | undefined> =>
  result.catch((error) => {
    if (error instanceof HpurlError) return undefined
    throw error
  })

/** The two number a quote's places alike, unless `cite` takes in some that `findQuote` grades lower. */
async function doubtAbout(document: OpenDocument, quote: string, fragment: string, occurrence?: number) {
  const result = await ifGradable(document.findQuote(quote, { occurrence }))
  if (result && (result.fragment === fragment || result.match !== 'exact')) return doubtOf(result)
  const [target] = (await document.follow(`#${fragment}`)).targets
  const { start = 0, end = 0, page, rows, value, text = '' } = target ?? {}
  if (result) {
    const isSamePlace = page ? page === result.page : start < (result.end ?? 0) && (result.start ?? 0) < end
    return isSamePlace ? undefined : `The match is not exact; an exact one is at #${result.fragment}`
  }
  // A cell, a value or an element is graded by its own text. A notebook keeps a text as a list of lines.
  const joined = [value]
    .flat()
    .filter((line) => typeof line === 'string')
    .join('')
  const forms = [joined, text, rows?.map((fields) => fields.join('\t')).join('\n') ?? '']
  const grade = (form: string, type: string) => ifGradable(findQuote(form, quote, { type }))
  // A notebook's Markdown is quoted as it is shown.
  const results = await Promise.all([...forms.map((form) => grade(form, 'txt')), grade(joined, 'md')])
  if (results.some((graded) => graded?.match === 'exact')) return undefined
  return doubtOf(results.find((graded) => graded?.text) ?? { match: 'none' })
}

export async function citeGraded(
  document: OpenDocument,
  quote: string,
  occurrence?: number,
): Promise<GradedCitation> {
  const fragment = await document.cite(quote, { occurrence }).catch(async (error) => {
    const isMissing = error instanceof HpurlError && error.code === 'QUOTE_NOT_FOUND' && !occurrence
    const closest = isMissing ? await ifGradable(document.findQuote(quote)) : undefined
    if (!closest?.fragment) throw error
    throw new HpurlError(
      'QUOTE_NOT_FOUND',
      `${error.message} as it is given. ${doubtOf(closest) ?? ''} (hpurl quotes links to it)`,
    )
  })
  return { fragment, doubt: await doubtAbout(document, quote, fragment, occurrence) }
}
