import { statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import type { Job, Page } from './formats/page.js'
import { readPages } from './formats/read-page.js'

const BATCH_SIZE = 32
/** A worker always has its next batch at hand, even while the main thread is busy. */
const BATCHES_AHEAD = 4
const SAMPLE_SIZE = 64
/** A worker has to start and warm up, so it pays only with this much HTML to read. */
const BYTES_FOR_A_THREAD = 20_000_000
/** Markdown takes longer than HTML, though so does warming up its parser. */
const MARKDOWN_WEIGHT = 8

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
  return Math.max(1, Math.min(most, batches, Math.floor(estimateWork(jobs) / BYTES_FOR_A_THREAD)))
}

async function startPool(size: number) {
  const { Tinypool } = await import('tinypool')
  return new Tinypool({
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads: size,
    maxThreads: size,
    concurrentTasksPerWorker: BATCHES_AHEAD,
  })
}

/** Reads every job's file, and hands over each page with its job's index, in any order. */
export async function readAll(
  jobs: Job[],
  threads: number,
  onPage: (page: Page, index: number) => void,
): Promise<void> {
  let next = 0
  async function takeBatches(read: (batch: Job[]) => Promise<Page[]>): Promise<void> {
    while (next < jobs.length) {
      const first = next
      next += BATCH_SIZE
      const pages = await read(jobs.slice(first, next))
      for (const [offset, page] of pages.entries()) onPage(page, first + offset)
    }
  }

  if (threads === 1) return takeBatches(readPages)
  const pool = await startPool(threads - 1)
  try {
    const lanes = Array.from({ length: (threads - 1) * BATCHES_AHEAD }, () =>
      takeBatches((batch) => pool.run(batch)),
    )
    // The main thread reads too, and lets the workers' pages in between its own batches.
    await Promise.all([...lanes, takeBatches(async (batch) => readPages(await setImmediate(batch)))])
  } finally {
    await pool.destroy()
  }
}
