import { type Answer, type LinkBatch, type Recipe, runBatch, type Task } from './batch.js'

async function makeTask({ module, settings }: Recipe): Promise<Task> {
  const { taskFor } = (await import(module)) as { taskFor(settings: unknown): Task }
  return taskFor(settings)
}

let lastRun: Promise<unknown> = Promise.resolve()
let task: Task | undefined

/** Batches take turns, since signatures that overlap would leave this thread. */
export default function answer({ recipe, batch }: { recipe: Recipe; batch: LinkBatch }): Promise<Answer[]> {
  const run = lastRun.then(async () => {
    task ??= await makeTask(recipe)
    return runBatch(task, batch)
  })
  lastRun = run
  return run
}
