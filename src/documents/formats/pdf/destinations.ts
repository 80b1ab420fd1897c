import { formatPdf } from '../../../fragments/conventions/pdf.js'
import type { Anchor, DocumentLink } from '../../types.js'
import type { PdfProxy } from './file.js'

interface Annotation {
  subtype: string
  /** As it is written, which may be relative. */
  unsafeUrl?: string
  dest?: unknown
}

/** An explicit destination is an array that starts with a page's index or its object. */
async function pageOf(proxy: PdfProxy, destination: unknown): Promise<number | undefined> {
  const [page] = Array.isArray(destination) ? destination : []
  if (Number.isInteger(page)) return page >= 0 ? page + 1 : undefined
  // PDF.js rejects what is no page's object.
  return proxy.getPageIndex(page).then(
    (index) => index + 1,
    () => undefined,
  )
}

/** PDF.js links to a destination that has no name by its JSON. */
function explicitDestination(name: string): unknown {
  try {
    return JSON.parse(name)
  } catch {
    return undefined
  }
}

export async function pageOfDestination(proxy: PdfProxy, name: string): Promise<number | undefined> {
  // A name that is stored as UTF-8 comes out of PDF.js with a character for each byte.
  const bytewise = Array.from(new TextEncoder().encode(name), (byte) => String.fromCharCode(byte)).join('')
  const named = (await proxy.getDestination(name)) ?? (await proxy.getDestination(bytewise))
  const destination = named ?? explicitDestination(name)
  const page = await pageOf(proxy, destination)
  // In a damaged name tree, the search for one name may miss what the list of all has.
  return page ?? pageOf(proxy, (await proxy.getDestinations())[name])
}

/** The named destinations that lead to a page, by page. */
export async function anchorsOf(proxy: PdfProxy): Promise<Anchor[]> {
  const placed: { nameddest: string; page: number }[] = []
  for (const [nameddest, destination] of Object.entries(await proxy.getDestinations())) {
    const page = await pageOf(proxy, destination)
    if (nameddest && page && page <= proxy.numPages) placed.push({ nameddest, page })
  }
  return placed
    .sort((a, b) => a.page - b.page)
    .map(({ nameddest }) => ({ fragment: formatPdf({ kind: 'pdf', nameddest }) }))
}

async function hrefOf(proxy: PdfProxy, { unsafeUrl, dest }: Annotation): Promise<string | undefined> {
  if (unsafeUrl || !dest) return unsafeUrl
  if (typeof dest === 'string') return `#${formatPdf({ kind: 'pdf', nameddest: dest })}`
  const page = await pageOf(proxy, dest)
  return `#${formatPdf(page ? { kind: 'pdf', page } : { kind: 'pdf', nameddest: JSON.stringify(dest) })}`
}

export async function linksOf(proxy: PdfProxy): Promise<DocumentLink[]> {
  const links: DocumentLink[] = []
  for (let page = 1; page <= proxy.numPages; page++) {
    for (const annotation of (await (await proxy.getPage(page)).getAnnotations()) as Annotation[]) {
      const href = annotation.subtype === 'Link' && (await hrefOf(proxy, annotation))
      if (href) links.push({ href })
    }
  }
  return links
}
