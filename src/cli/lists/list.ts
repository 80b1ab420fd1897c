import { availableParallelism } from 'node:os'
import { FAILED, Failure } from '../failure.js'
import { openInput } from '../io/files.js'
import { warn, write } from '../io/terminal.js'
import { type BatchResult, runBatch, type Task } from './batch.js'
import { readBatches } from './line-reader.js'
import type { Pool, Recipe } from './pool.js'
import { startProgress } from './progress.js'

/** Starting a worker takes about as long as signing this many links. */
const LINES_BEFORE_WORKERS = 1000

export interface ListOptions {
  input?: string
  jobs?: number
}

/** Runs a task on the links given, or on a list as it streams in. With a recipe, a long list uses every core. */
export async function runList(
  task: Task,
  links: string[],
  options: ListOptions,
  recipe?: Recipe,
): Promise<void> {
  const { input, jobs = availableParallelism() } = options
  if (links.length && input !== undefined) throw new Failure('Give links or --input, not both')
  if (links.some((link) => !link.trim())) throw new Failure('A link is empty')
  const typed = !links.length && input === undefined && process.stdin.isTTY
  if (typed) warn('Reading links from the terminal, one a line; Ctrl-D ends')
  const batches = links.length ? [{ first: 1, lines: links }] : readBatches(await openInput(input))

  const progress = startProgress()
  const emit = async ({ output, messages, links, failures }: BatchResult): Promise<void> => {
    if (failures) process.exitCode = FAILED
    if (messages.length || process.stdout.isTTY) progress.clear()
    messages.forEach(warn)
    await write(output)
    if (!typed) progress.add(links)
  }

  let pool: Pool | undefined
  const unwritten: Promise<void>[] = []
  try {
    for await (const batch of batches) {
      if (recipe && jobs > 1 && batch.first > LINES_BEFORE_WORKERS)
        pool ??= (await import('./pool.js')).startPool(recipe, jobs)
      const result = pool?.run(batch) ?? runBatch(task, batch)
      const written = Promise.all([result, unwritten.at(-1)]).then(([done]) => emit(done))
      // A failure surfaces where the promise is awaited, below.
      written.catch(() => {})
      unwritten.push(written)
      if (unwritten.length > (pool ? 3 * jobs : 0)) await unwritten.shift()
    }
    await unwritten.at(-1)
  } finally {
    progress.clear()
    await pool?.close()
  }
}
