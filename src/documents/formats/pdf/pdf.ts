import { HpurlError, reasonOf } from '../../../base/error.js'
import { checkCount } from '../../../base/limit.js'
import { formatPdf, type Pdf } from '../../../fragments/conventions/pdf.js'
import { findCitable } from '../../../locate/find-citable.js'
import { fold } from '../../../locate/fold.js'
import { badDocument } from '../../limits.js'
import {
  type Citation,
  type Content,
  found,
  missing,
  type Reader,
  type ReaderHost,
  unchecked,
} from '../../reader.js'
import type { Outcome } from '../../types.js'
import { anchorsOf, linksOf, pageOfDestination } from './destinations.js'
import { openPdf, type PageText, type PdfFile } from './file.js'
import { quotableOf } from './quotable.js'
import { IN_PDF, pageFinder } from './quotes.js'

const MAX_SEARCH_WORDS = 100

function explain(error: unknown): never {
  if (error instanceof HpurlError) throw error
  if ((error as Error).name !== 'PasswordException') badDocument(`The PDF is broken: ${reasonOf(error)}`)
  throw new HpurlError('ENCRYPTED_DOCUMENT', 'The PDF is encrypted and needs a password; decrypt it first')
}

/** RFC 8118: the first hit of any of the terms, from this page on. */
async function search(file: PdfFile, terms: string[], from: number): Promise<Outcome> {
  checkCount(terms, MAX_SEARCH_WORDS, 'search words')
  for (let page = from; page <= file.proxy.numPages; page++) {
    const text = fold((await file.textOf(page)).text)
    const [hit] = terms
      .flatMap((term) => findCitable(text, term, IN_PDF)[0] ?? [])
      .sort((a, b) => a.start - b.start)
    if (hit)
      return found([{ kind: 'pdf', text: text.source.slice(hit.start, hit.end), page, offset: hit.start }])
  }
  const unreadable = file.unreadable()
  return unreadable ? unchecked([], unreadable) : missing('None of the search words is in the PDF')
}

async function followEmbedded(
  { proxy }: PdfFile,
  { name, fragment }: NonNullable<Pdf['ef']>,
  host: ReaderHost,
): Promise<Outcome> {
  const attachments: Record<string, { filename: string; content?: Uint8Array }> =
    (await proxy.getAttachments()) ?? {}
  const [, file] =
    Object.entries(attachments).find(([key, { filename }]) => key === name || filename === name) ?? []
  if (!file?.content) return missing(`The PDF has no embedded file "${name}"`)
  const outcome = await host.followEmbedded(`${encodeURIComponent(name)}#${fragment}`, file.content)
  return { ...outcome, targets: outcome.targets.map((target) => ({ file: name, ...target })) }
}

async function follow(file: PdfFile, reading: Partial<Pdf>, host: ReaderHost): Promise<Outcome> {
  const { ef, nameddest, structelem, comment, search: words, phrase } = reading
  const { numPages } = file.proxy
  if (ef) return followEmbedded(file, ef, host)
  if (structelem)
    return unchecked([], 'Structure elements of a PDF cannot be looked up; use page= or nameddest=')
  const page = nameddest ? await pageOfDestination(file.proxy, nameddest) : (reading.page ?? 1)
  if (page === undefined) return missing(`The PDF has no destination "${nameddest}"`)
  if (page > numPages) return missing(`The PDF ends at page ${numPages}`)
  if (words) return search(file, phrase ? [words.join(' ')] : words, page)
  const targets = [{ kind: 'pdf', text: (await file.textOf(page)).text, page } as const]
  return comment
    ? unchecked(targets, 'Comments of a PDF cannot be looked up; this is the page')
    : found(targets)
}

/** All pages, and why they may lack a quote that a reader sees. */
async function readAll(file: PdfFile): Promise<{ texts: PageText[]; obstacle: string | undefined }> {
  const texts: PageText[] = []
  for (let page = 1; page <= file.proxy.numPages; page++) texts.push(await file.textOf(page))
  const hasText = texts.some(({ text }) => text.trim())
  const obstacle =
    file.unreadable() ?? (hasText ? undefined : 'The PDF has no text; if it is a scan, it needs OCR first')
  return { texts, obstacle }
}

/** Cites the page, which every viewer follows. */
async function citer(file: PdfFile): Promise<(quote: string) => Citation[]> {
  const { texts, obstacle } = await readAll(file)
  const findPages = pageFinder(texts)
  return (quote) => {
    const pages = findPages(quote)
    if (pages.size === 0 && obstacle) throw new HpurlError('QUOTE_NOT_FOUND', obstacle)
    return [...pages].map(([index, distance]) => ({
      distance,
      fragment: () => formatPdf({ kind: 'pdf', page: index + 1 }),
    }))
  }
}

export function read(content: Content, host: ReaderHost): Reader {
  let opening: Promise<PdfFile> | undefined
  let citing: ReturnType<typeof citer> | undefined
  function withFile<Result>(work: (file: PdfFile) => Promise<Result>): Promise<Result> {
    opening ??= openPdf(content)
    return opening.then(work).catch(explain)
  }

  return {
    follow(readings) {
      const reading = readings.find((candidate) => candidate.kind === 'pdf')
      if (!reading && readings[0]?.kind !== 'top') return undefined
      return withFile((file) => follow(file, reading ?? {}, host))
    },
    async cite(quote) {
      citing ??= withFile(citer)
      return (await citing)(quote)
    },
    async quotable() {
      const { texts, obstacle } = await withFile(readAll)
      return quotableOf(texts, obstacle === undefined ? undefined : new HpurlError('BAD_DOCUMENT', obstacle))
    },
    anchors: () => withFile(({ proxy }) => anchorsOf(proxy)),
    links: () => withFile(({ proxy }) => linksOf(proxy)),
    async close() {
      // A file that did not open has already said why.
      const file = await opening?.catch(() => undefined)
      await file?.proxy.loadingTask.destroy()
    },
  }
}
