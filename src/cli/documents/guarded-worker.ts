import { parentPort, workerData } from 'node:worker_threads'
import { HpurlError, reasonOf } from '../../base/error.js'
import { answer, type QuestionResult } from './question.js'

const reply: QuestionResult = await answer(workerData).then(
  (found) => ({ answer: found }),
  (error) => ({ code: error instanceof HpurlError ? error.code : undefined, message: reasonOf(error) }),
)
parentPort?.postMessage(reply)
