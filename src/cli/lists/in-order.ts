import { availableParallelism } from 'node:os'
import { FAILED } from '../failure.js'
import { warn } from '../io/terminal.js'
import { type Answer, type LinkBatch, type Operation, runBatch } from './batch.js'
import type { ListWorkers } from './pool.js'
import { startProgress } from './progress.js'

/** Starting a worker takes about as long as signing this many links. */
const LINKS_BEFORE_WORKERS = 1000
const BATCHES_PER_WORKER = 3

export interface Totals {
  links: number
  failures: number
}

export interface Feed<Read extends LinkBatch> {
  batches: AsyncIterable<Read> | Iterable<Read>
  jobs: number | undefined
  /** Someone is typing the list, so a running count would be in the way. */
  isTyped?: boolean | undefined
  /** Gets each batch's outputs, in the order of the input. */
  emit(outputs: string[], batch: Read, totals: Totals): Promise<void>
}

/** Answers batches as they stream in, and reports their messages. With a recipe, a long run uses every core. */
export async function runInOrder<Read extends LinkBatch>(
  { task, recipe }: Operation,
  feed: Feed<Read>,
): Promise<Totals> {
  const { jobs = availableParallelism() } = feed
  const totals: Totals = { links: 0, failures: 0 }
  const progress = startProgress()

  const report = (answer: Answer): string => {
    if (typeof answer === 'string') return answer
    if (answer.message) {
      progress.clear()
      warn(answer.message)
    }
    if (answer.failed) {
      totals.failures++
      process.exitCode = FAILED
    }
    return answer.output
  }
  const finish = async (batch: Read, answers: Answer[]): Promise<void> => {
    if (process.stdout.isTTY) progress.clear()
    await feed.emit(answers.map(report), batch, totals)
    if (!feed.isTyped) progress.add(answers.length)
  }

  let pool: ListWorkers | undefined
  const unfinished: Promise<void>[] = []
  try {
    for await (const batch of feed.batches) {
      if (recipe && jobs > 1 && totals.links >= LINKS_BEFORE_WORKERS)
        pool ??= (await import('./pool.js')).startPool(recipe, jobs)
      for (const link of batch.links) if (link !== '') totals.links++
      const answering = pool?.run(batch) ?? runBatch(task, batch)
      const finished = Promise.all([answering, unfinished.at(-1)]).then(([answers]) => finish(batch, answers))
      // A failure surfaces where the promise is awaited, below.
      finished.catch(() => {})
      unfinished.push(finished)
      if (unfinished.length > (pool ? BATCHES_PER_WORKER * jobs : 0)) await unfinished.shift()
    }
    await unfinished.at(-1)
    return totals
  } finally {
    progress.clear()
    pool?.close()
  }
}
