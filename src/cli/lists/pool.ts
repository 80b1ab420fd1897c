import { Tinypool } from 'tinypool'
import { reasonOf } from '../../base/error.js'
import { Failure } from '../failure.js'
import type { Answer, LinkBatch, Recipe } from './batch.js'

const LONGEST_TIMEOUT = 2 ** 31 - 1

export interface ListWorkers {
  run(batch: LinkBatch): Promise<Answer[]>
  close(): void
}

const stopped = (reason: string): Failure =>
  new Failure(`A worker stopped (${reason}), so the list was not finished; try again with --jobs 1`)

export function startPool(recipe: Recipe, size: number): ListWorkers {
  const pool = new Tinypool({
    filename: new URL('./worker.js', import.meta.url).href,
    minThreads: 1,
    maxThreads: size,
    // A worker has its next batch at hand, and does not wait for the main thread to be given a core.
    concurrentTasksPerWorker: 2,
    idleTimeout: LONGEST_TIMEOUT,
    // Nothing here lives long, and V8's usual young generation would cost each worker 30 MB more.
    resourceLimits: { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 512 },
  })
  const waiting = new Set<(failure: Failure) => void>()
  let failure: Failure | undefined
  const fail = (reason: string): void => {
    failure ??= stopped(reason)
    for (const reject of waiting) reject(failure)
  }
  pool.on('error', (error) => fail(reasonOf(error)))

  // tinypool never settles the tasks of a worker that exits without an error.
  const watched = new WeakSet<object>()
  const watchNewWorkers = (): void => {
    for (const thread of pool.threads.filter((thread) => !watched.has(thread))) {
      watched.add(thread)
      thread.once('exit', (status: number) => fail(`exit status ${status}`))
    }
  }

  return {
    run: (batch) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure)
        waiting.add(reject)
        pool
          .run({ recipe, batch: { links: batch.links, lines: batch.lines } })
          .then(resolve, (error) => fail(reasonOf(error)))
          .finally(() => waiting.delete(reject))
        watchNewWorkers()
      }),
    // Not `destroy`, which waits for ever on a worker that has exited, and crashes if one fails meanwhile.
    close() {
      pool.cancelPendingTasks()
      for (const thread of pool.threads) void thread.terminate()
    },
  }
}
