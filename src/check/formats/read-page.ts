import { isUtf8 } from 'node:buffer'
import { MAX_MARKUP_BYTES } from '../../documents/limits.js'
import { decodeText, statedEncoding } from '../../documents/source/decode.js'
import { borrowBytes, whyUnreadable } from '../workspace/read.js'
import { readCss } from './css.js'
import { readMarkup } from './html/markup.js'
import { type Findings, type Job, LINK_KINDS, markupOf, type Page, pack } from './page.js'

const BOM_START = 0xef

/** Most pages are so already. */
function inUtf8(bytes: Buffer, markup: 'html' | 'xml'): Buffer {
  const isSo = statedEncoding(bytes, { markup }) === 'utf-8' && isUtf8(bytes) && !bytes.includes(0)
  return isSo && bytes[0] !== BOM_START ? bytes : Buffer.from(decodeText(bytes, { markup }).text)
}

async function findingsIn(job: Job): Promise<Findings> {
  const { path, content = path, syntax } = job
  const markup = markupOf(syntax)
  if (markup) return readMarkup(inUtf8(borrowBytes(content), markup), markup)
  const { text } = decodeText(borrowBytes(content, syntax === 'markdown' ? MAX_MARKUP_BYTES : undefined))
  if (syntax === 'markdown') return (await import('./markdown.js')).readMarkdown(text, job)
  if (syntax === 'css') return readCss(text)
  return (await import('./data.js')).readData(text, job)
}

async function readPage(job: Job): Promise<Page> {
  try {
    const { links, ids, ...traits } = await findingsIn(job)
    const places = new Uint32Array(2 * links.length)
    links.forEach(({ line, column }, index) => {
      places[2 * index] = line
      places[2 * index + 1] = column
    })
    // A copy, since the traits are slices that would keep the whole text alive.
    const copied = Object.values(traits).some(Boolean) ? structuredClone(traits) : {}
    const kinds = links.some(({ kind = 'link' }) => kind !== 'link')
      ? links.map(({ kind = 'link' }) => LINK_KINDS.indexOf(kind)).join('')
      : ''
    return { kinds, hrefs: pack(links.map(({ href }) => href)), places, ids: pack(ids), ...copied }
  } catch (error) {
    return { hrefs: '', kinds: '', places: new Uint32Array(), ids: '', failure: whyUnreadable(error) }
  }
}

export async function readPages(jobs: Job[]): Promise<Page[]> {
  const pages: Page[] = []
  for (const job of jobs) pages.push(await readPage(job))
  return pages
}
