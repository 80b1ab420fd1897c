import { parentPort, workerData } from 'node:worker_threads'
import { runBatch, type Task } from './batch.js'
import type { Batch } from './line-reader.js'
import type { Recipe } from './pool.js'

const { module, settings } = workerData as Recipe
const { taskFor } = (await import(module)) as { taskFor(settings: unknown): Task }
const task = taskFor(settings)

let inOrder = Promise.resolve()
parentPort?.on('message', (batch: Batch) => {
  inOrder = inOrder.then(async () => parentPort?.postMessage(await runBatch(task, batch)))
})
