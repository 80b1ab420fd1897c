import { Tinypool } from 'tinypool'
import { type Answer, type Batch, type Recipe, runBatch, type Task } from './batch.js'

const { module, settings } = Tinypool.workerData as Recipe
const { taskFor } = (await import(module)) as { taskFor(settings: unknown): Task }
const task = taskFor(settings)

export default (batch: Batch): Promise<Answer[]> => runBatch(task, batch)
