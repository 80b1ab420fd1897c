import { isUtf8 } from 'node:buffer'
import { MAX_MARKUP_BYTES } from '../../documents/limits.js'
import { decode, decodeText, isText, statedEncoding } from '../../documents/source/decode.js'
import { readingFor } from '../publishers/registry.js'
import { extensionOf } from '../workspace/paths.js'
import { borrowBytes, whyUnreadable } from '../workspace/read.js'
import { readCss } from './css.js'
import { readMarkup } from './html/markup.js'
import { readMarkdown } from './markdown.js'
import {
  detached,
  type Findings,
  type FoundLink,
  type Job,
  LINK_KINDS,
  markupOf,
  type Page,
  pack,
} from './page.js'

const REFERENCE = /\$ref["']?\s*:/
/** A font may be saved as `.svg`, and data in any form. Nobody reads such a file as a page. */
const NO_PAGE = /\.(svg|json|ya?ml)$/i
const BOM_START = 0xef
/** A declaration of the encoding counts only within these. */
const HEAD_BYTES = 1024
const OTHER_ENCODING = /(?:charset|encoding)(?!=["']?utf-8["'\s/>])/i

/** Most pages are so already. One that names no other encoding is spared the slow search for a declaration. */
function inUtf8(bytes: Buffer, markup: 'html' | 'xml'): Buffer {
  const isSo =
    isUtf8(bytes) &&
    !bytes.includes(0) &&
    (!OTHER_ENCODING.test(bytes.toString('latin1', 0, HEAD_BYTES)) ||
      statedEncoding(bytes, { markup }) === 'utf-8')
  return isSo && bytes[0] !== BOM_START ? bytes : Buffer.from(decodeText(bytes, { markup }).text)
}

/** A page's lists are joined with NUL, so its text must hold none. Bytes are far quicker to search than text. */
function textOf(bytes: Buffer): string {
  const { text } = decodeText(bytes)
  return bytes.includes(0) ? text.replaceAll('\0', '\ufffd') : text
}

/** Data without a reference is not parsed, so it need not be valid, nor even be text. */
async function findingsInData(bytes: Buffer, job: Job): Promise<Findings> {
  const isNotebook = extensionOf(job.path) === '.ipynb'
  const text = isNotebook || bytes.includes('$') ? textOf(bytes) : ''
  if (!isNotebook && !REFERENCE.test(text)) return { links: [], ids: [] }
  return (await import('./data.js')).readData(text, job)
}

async function findingsIn(job: Job): Promise<Findings> {
  const { path, content = path, syntax } = job
  const markup = markupOf(syntax)
  const bytes = borrowBytes(content, syntax === 'markdown' ? MAX_MARKUP_BYTES : undefined)
  if (NO_PAGE.test(path) && bytes.includes(0) && !isText(decode(bytes).text))
    return { links: [], ids: [], isOtherType: true }
  if (markup) return readMarkup(inUtf8(bytes, markup), markup, job.countsOwnLinks)
  if (syntax === 'data') return findingsInData(bytes, job)
  const text = textOf(bytes)
  return syntax === 'css' ? readCss(text) : readMarkdown(text, path, await readingFor(job.flavor, job.config))
}

function packLinks(links: FoundLink[]): Pick<Page, 'hrefs' | 'kinds' | 'places'> {
  const places = new Uint32Array(2 * links.length)
  const hrefs = new Array<string>(links.length + 1).fill('')
  let hasKinds = false
  for (let index = 0; index < links.length; index++) {
    const { kind = 'link', href, line, column } = links[index] as FoundLink
    hrefs[index] = href
    places[2 * index] = line
    places[2 * index + 1] = column
    hasKinds ||= kind !== 'link'
  }
  const kinds = hasKinds ? links.map(({ kind = 'link' }) => LINK_KINDS.indexOf(kind)).join('') : ''
  return { hrefs: hrefs.join('\0'), kinds, places }
}

async function readPage(job: Job): Promise<Page> {
  try {
    const { links, ids, base, redirect, labels, ownLinks, isOtherType } = await findingsIn(job)
    const { hrefs, kinds, places } = packLinks(links)
    return {
      hrefs,
      kinds,
      places,
      ids: pack(ids),
      base: base && detached(base),
      redirect: redirect && detached(redirect),
      labels,
      ownLinks,
      isOtherType,
    }
  } catch (error) {
    return { hrefs: '', kinds: '', places: new Uint32Array(), ids: '', failure: whyUnreadable(error) }
  }
}

export async function readPages(jobs: Job[]): Promise<Page[]> {
  const pages: Page[] = []
  for (const job of jobs) pages.push(await readPage(job))
  return pages
}
