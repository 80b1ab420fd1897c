import { getDocumentProxy } from 'unpdf'
import { HpurlError, reasonOf } from '../../../base/error.js'
import { checkCount } from '../../../base/limit.js'
import { formatPdf, type Pdf } from '../../../fragments/conventions/pdf.js'
import type { Reading } from '../../../fragments/registry.js'
import { cursorFor } from '../../../locate/cursor.js'
import { fold, spanOf } from '../../../locate/fold.js'
import { citeUnits } from '../../citations.js'
import { badDocument } from '../../limits.js'
import { type Citation, type Content, found, type Host, missing, type Reader } from '../../reader.js'
import type { Outcome } from '../../types.js'

type PdfDocument = Awaited<ReturnType<typeof getDocumentProxy>>

const MAX_SEARCH_WORDS = 100

async function withPdf<Result>(
  document: Content,
  work: (pdf: PdfDocument) => Promise<Result>,
): Promise<Result> {
  let pdf: PdfDocument | undefined
  try {
    // A copy, because PDF.js takes the buffer away from its owner. With these options it loads nothing else.
    const options = {
      verbosity: 0,
      isEvalSupported: false,
      useSystemFonts: false,
      disableFontFace: true,
      standardFontDataUrl: undefined,
      cMapUrl: undefined,
    }
    pdf = await getDocumentProxy(new Uint8Array(document.bytes()), options as object)
    return await work(pdf)
  } catch (error) {
    if (error instanceof HpurlError) throw error
    if ((error as Error).name !== 'PasswordException') badDocument(`The PDF is broken: ${reasonOf(error)}`)
    throw new HpurlError('ENCRYPTED_DOCUMENT', 'The PDF is encrypted and needs a password; decrypt it first')
  } finally {
    await pdf?.loadingTask.destroy()
  }
}

async function pageText(pdf: PdfDocument, number: number): Promise<string> {
  const { items } = await (await pdf.getPage(number)).getTextContent()
  return items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
}

async function pageOfDestination(pdf: PdfDocument, name: string): Promise<number | undefined> {
  const [page] = (await pdf.getDestination(name)) ?? []
  if (page === undefined) return undefined
  return 1 + (typeof page === 'number' ? page : await pdf.getPageIndex(page))
}

/** RFC 8118: the first hit of any of the words, from this page on. */
async function search(pdf: PdfDocument, words: string[], from: number): Promise<Outcome> {
  checkCount(words, MAX_SEARCH_WORDS, 'search words')
  for (let page = from; page <= pdf.numPages; page++) {
    const text = fold(await pageText(pdf, page))
    const hits = words.flatMap((word) => {
      const { next, length } = cursorFor(text, word)
      const at = next(0)
      return at < 0 ? [] : spanOf(text, at, at + length)
    })
    const [hit] = hits.sort((a, b) => a.start - b.start)
    if (hit)
      return found([{ kind: 'pdf', text: text.source.slice(hit.start, hit.end), page, offset: hit.start }])
  }
  return missing('None of the search words is in the PDF')
}

async function followEmbedded(
  pdf: PdfDocument,
  { name, fragment }: NonNullable<Pdf['ef']>,
  host: Host,
): Promise<Outcome> {
  const attachments: Record<string, { filename: string; content?: Uint8Array }> =
    (await pdf.getAttachments()) ?? {}
  const [, file] =
    Object.entries(attachments).find(([key, { filename }]) => key === name || filename === name) ?? []
  if (!file?.content) return missing(`The PDF has no embedded file "${name}"`)
  const outcome = await host.followEmbedded(`${encodeURIComponent(name)}#${fragment}`, file.content)
  return { ...outcome, targets: outcome.targets.map((target) => ({ file: name, ...target })) }
}

function follow(document: Content, host: Host, readings: Reading[]): Promise<Outcome> | undefined {
  const reading = readings.find((candidate) => candidate.kind === 'pdf')
  if (!reading && readings[0]?.kind !== 'top') return undefined
  return withPdf(document, async (pdf) => {
    const { ef, nameddest, structelem, search: words, page: number = 1 }: Partial<Pdf> = reading ?? {}
    if (ef) return followEmbedded(pdf, ef, host)
    if (structelem) return missing('Structure elements of a PDF cannot be looked up; use page= or nameddest=')
    const page = nameddest ? await pageOfDestination(pdf, nameddest) : number
    if (page === undefined) return missing(`The PDF has no destination "${nameddest}"`)
    if (page > pdf.numPages) return missing(`The PDF ends at page ${pdf.numPages}`)
    return words ? search(pdf, words, page) : found([{ kind: 'pdf', text: await pageText(pdf, page), page }])
  })
}

/** The page, which every viewer follows. `search=` takes single words, so it cannot name a quote. */
const cite = (document: Content, quote: string): Promise<Citation[]> =>
  withPdf(document, async (pdf) => {
    const pages: string[] = []
    for (let page = 1; page <= pdf.numPages; page++) pages.push(await pageText(pdf, page))
    return citeUnits(pages, quote, (index) => formatPdf({ kind: 'pdf', page: index + 1 }))
  })

export const read = (content: Content, host: Host): Reader => ({
  follow: (readings) => follow(content, host, readings),
  cite: (quote) => cite(content, quote),
})
