import { existsSync, statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import type { Job, Page } from './formats/page.js'
import { readPages } from './formats/read-page.js'
import type { JobBatch, Pages } from './pool.js'

const BATCH_SIZE = 32
const SAMPLE_SIZE = 64
/** A worker has to start and warm up, so it pays only with this much HTML to read. */
const BYTES_FOR_A_THREAD = 20_000_000
/** A thread's compiler needs a core too while it warms up. Where none is spare, it takes this much. */
const BYTES_ON_A_SHARED_CORE = 60_000_000
/** Markdown takes longer than HTML, though so does warming up its scanner. */
const MARKDOWN_WEIGHT = 3

/** A file that cannot be read is reported when its turn comes. */
function sizeOf(path: string): number {
  try {
    return statSync(path).size
  } catch {
    return 0
  }
}

/** How much work the jobs are, as bytes of HTML, from a sample. */
function estimateWork(jobs: Job[]): number {
  const stride = Math.ceil(jobs.length / SAMPLE_SIZE)
  let work = 0
  for (const { path, syntax } of jobs.filter((_, index) => index % stride === 0)) {
    work += stride * sizeOf(path) * (syntax === 'markdown' ? MARKDOWN_WEIGHT : 1)
  }
  return work
}

/** How many threads should read, the main one included. */
export function threadsFor(jobs: Job[], most = availableParallelism()): number {
  const batches = Math.ceil(jobs.length / BATCH_SIZE)
  if (most === 1 || batches < 2) return 1
  const work = estimateWork(jobs)
  const withSpareCores = Math.min(availableParallelism() / 2, work / BYTES_FOR_A_THREAD)
  const paying = Math.floor(Math.max(withSpareCores, work / BYTES_ON_A_SHARED_CORE))
  return Math.max(1, Math.min(most, batches, paying))
}

/** A bundler leaves the worker's file behind, and may leave no `import.meta.url`. Then the main thread reads all. */
function workerFile(): URL | undefined {
  const name = './hpurl-worker.js'
  const url = URL.canParse(name, import.meta.url) ? new URL(name, import.meta.url) : undefined
  return url?.protocol === 'file:' && existsSync(url) ? url : undefined
}

/** Reads every job's file, and hands over each page with its job's index, in any order. */
export async function readAll(
  jobs: Job[],
  threads: number,
  onPage: (page: Page, index: number) => void,
  file = threads > 1 ? workerFile() : undefined,
): Promise<void> {
  let next = 0
  let unread = jobs.length
  const nextBatch = (): JobBatch => {
    const first = next
    next += BATCH_SIZE
    return { first, jobs: jobs.slice(first, next) }
  }
  const handOver = ({ first, pages }: Pages): void => {
    for (const [offset, page] of pages.entries()) onPage(page, first + offset)
    unread -= pages.length
  }

  const pool = file && (await import('./pool.js')).startPool(file, threads - 1)
  try {
    while (unread > 0) {
      while (next < jobs.length && pool?.hasRoom()) pool.send(nextBatch())
      if (next < jobs.length) {
        const batch = nextBatch()
        handOver({ first: batch.first, pages: await readPages(batch.jobs) })
      }
      if (pool && unread > 0) for (const pages of await pool.take(next >= jobs.length)) handOver(pages)
    }
  } finally {
    await pool?.stop()
  }
}
