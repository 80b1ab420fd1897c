import { Worker } from 'node:worker_threads'
import type { BatchResult } from './batch.js'
import type { Batch } from './line-reader.js'

/** How a worker makes its own copy of a task: `taskFor(settings)` from this module. */
export interface Recipe {
  module: string
  settings: unknown
}

export interface Pool {
  run(batch: Batch): Promise<BatchResult>
  close(): Promise<unknown>
}

interface Waiter {
  resolve(result: BatchResult): void
  reject(error: unknown): void
}

export function startPool(recipe: Recipe, size: number): Pool {
  const workers: { thread: Worker; waiting: Waiter[] }[] = []

  const hire = (): (typeof workers)[number] => {
    // Nothing here lives long, and V8's usual young generation would cost each worker 30 MB more.
    const resourceLimits = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 512 }
    const thread = new Worker(new URL('./worker.js', import.meta.url), { workerData: recipe, resourceLimits })
    const waiting: Waiter[] = []
    thread.on('message', (result: BatchResult) => waiting.shift()?.resolve(result))
    thread.on('error', (error) => waiting[0]?.reject(error))
    workers.push({ thread, waiting })
    return { thread, waiting }
  }

  return {
    run(batch) {
      const [idlest] = workers.toSorted((a, b) => a.waiting.length - b.waiting.length)
      const { thread, waiting } =
        !idlest || (idlest.waiting.length > 0 && workers.length < size) ? hire() : idlest
      thread.postMessage(batch)
      return new Promise((resolve, reject) => waiting.push({ resolve, reject }))
    },
    close: () => Promise.all(workers.map(({ thread }) => thread.terminate())),
  }
}
