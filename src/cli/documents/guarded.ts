// A PDF's streams can grow without bound in ways that show only as they are read. So it is read on another
// thread, while this one watches the memory.
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { HpurlError } from '../../base/error.js'
import { Failure } from '../failure.js'
import type { Question, QuestionResult } from './question.js'

const USUAL_LIMIT = 2 ** 30
const MEMORY_PER_BYTE = 4
const WATCH_INTERVAL = 20

export async function askGuarded(question: Question): Promise<unknown> {
  const limit = Math.max(USUAL_LIMIT, MEMORY_PER_BYTE * (question.options.maxBytes ?? 0))
  const tooLarge = new HpurlError(
    'TOO_LARGE',
    `The document takes over ${Math.round(limit / 2 ** 20)} MiB of memory to read; --max-bytes raises the limit`,
  )
  const stdin = question.path === '-'
  const worker = new Worker(new URL('./guarded-worker.js', import.meta.url), { workerData: question, stdin })
  if (worker.stdin) process.stdin.pipe(worker.stdin)
  worker.on('exit', () => worker.emit('error', new Failure('The reader stopped before it had an answer')))
  const watch = setInterval(
    () => process.memoryUsage.rss() > limit && worker.emit('error', tooLarge),
    WATCH_INTERVAL,
  )
  try {
    const [reply] = (await once(worker, 'message')) as [QuestionResult]
    if ('answer' in reply) return reply.answer
    throw reply.code ? new HpurlError(reply.code, reply.message) : new Failure(reply.message)
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge : error
  } finally {
    clearInterval(watch)
    if (stdin) process.stdin.destroy()
    await worker.removeAllListeners('exit').terminate()
  }
}
