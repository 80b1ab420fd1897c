import type { Job, Page } from './formats/page.js'
import { readAll, threadsFor } from './threads.js'
import type { Entry } from './workspace/entry.js'

/** A file, and how it is to be read. */
export interface FileJob {
  file: Entry
  job: Job
}

/** Pages that one inspection read, for another over nearly the same files. */
export type SharedPages = Map<string, Page>

/** A job with the place of its file's bytes, wherever the workspace keeps them. */
function withContent({ file, job }: FileJob): Job {
  const content = file.storage.contentOf(file.path)
  return content === job.path ? job : { ...job, content }
}

/** Bytes in memory have no name that another inspection could ask by. */
function keyOf({ content, ...job }: Job): string | undefined {
  return typeof content === 'object' ? undefined : JSON.stringify({ ...job, path: content ?? job.path })
}

/** Reads files, on several threads if that pays, and hands over each page with its index, in any order. */
export async function readFiles(
  readings: FileJob[],
  { threads, shared }: { threads?: number | undefined; shared?: SharedPages | undefined },
  onPage: (page: Page, index: number) => void,
): Promise<void> {
  const unread: { job: Job; index: number; key: string | undefined }[] = []
  for (const [index, reading] of readings.entries()) {
    const job = withContent(reading)
    const key = shared && keyOf(job)
    const page = key && shared?.get(key)
    if (page) onPage(page, index)
    else unread.push({ job, index, key })
  }
  const jobs = unread.map(({ job }) => job)
  await readAll(jobs, threadsFor(jobs, threads), (page, at) => {
    const { index, key } = unread[at] as (typeof unread)[number]
    if (key) shared?.set(key, page)
    onPage(page, index)
  })
}

export async function readFile(reading: FileJob, shared?: SharedPages): Promise<Page> {
  let read: Page | undefined
  await readFiles([reading], { threads: 1, shared }, (page) => {
    read = page
  })
  return read as Page
}
