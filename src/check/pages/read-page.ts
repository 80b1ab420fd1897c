import { MAX_MARKUP_BYTES } from '../../documents/limits.js'
import { decodeText } from '../../documents/source/decode.js'
import { borrowBytes, whyUnreadable } from '../files/read.js'
import { readMarkup } from './html/markup.js'
import { withoutIgnored } from './ignore-comments.js'
import { type Findings, type Job, markupOf, type Page, pack } from './page.js'

async function findingsIn(text: string, job: Job): Promise<Findings> {
  if (job.syntax === 'markdown') return (await import('./markdown.js')).readMarkdown(text, job)
  if (job.syntax === 'data') return (await import('./data.js')).readData(text, job)
  return readMarkup(text, job.syntax)
}

async function readPage(job: Job): Promise<Page> {
  try {
    const bytes = borrowBytes(job.path, job.syntax === 'markdown' ? MAX_MARKUP_BYTES : undefined)
    const { text } = decodeText(bytes, { markup: markupOf(job.syntax) })
    const { links: all, ids, comments, ...traits } = await findingsIn(text, job)
    const links = withoutIgnored(all, comments, text)
    const places = new Uint32Array(2 * links.length)
    links.forEach(({ line, column }, index) => {
      places[2 * index] = line
      places[2 * index + 1] = column
    })
    // A copy, since the traits are slices that would keep the whole text alive.
    const copied = Object.values(traits).some(Boolean) ? structuredClone(traits) : {}
    return { hrefs: pack(links.map(({ href }) => href)), places, ids: pack(ids), ...copied }
  } catch (error) {
    return { hrefs: '', places: new Uint32Array(), ids: '', failure: whyUnreadable(error) }
  }
}

export async function readPages(jobs: Job[]): Promise<Page[]> {
  const pages: Page[] = []
  for (const job of jobs) pages.push(await readPage(job))
  return pages
}
