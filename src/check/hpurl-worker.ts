// What a worker thread runs. The name keeps a script that bundles hpurl from taking its own worker for this one.
import { type MessagePort, parentPort } from 'node:worker_threads'
import { readPages } from './formats/read-page.js'
import type { JobBatch } from './pool.js'

const port = parentPort as MessagePort
port.on('message', async ({ first, jobs }: JobBatch) =>
  port.postMessage({ first, pages: await readPages(jobs) }),
)
