import { setImmediate } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { HpurlError, reasonOf } from '../base/error.js'
import type { Job, Page } from './formats/page.js'

/** Some of the jobs, and the index of the first. */
export interface JobBatch {
  first: number
  jobs: Job[]
}

export interface Pages {
  first: number
  pages: Page[]
}

export interface Pool {
  hasRoom(): boolean
  send(batch: JobBatch): void
  /** What the workers have read since the last call. It throws if one of them has failed. */
  take(waits: boolean): Promise<Pages[]>
  stop(): Promise<void>
}

/** A worker always has its next batch at hand, even while the main thread is busy. */
const BATCHES_AHEAD = 3

/** A library's pool would add a tenth to the time of a middling site, by what it loads in each thread. */
export function startPool(file: URL, size: number): Pool {
  const arrived: Pages[] = []
  let failure: string | undefined
  let wake = (): void => {}
  const fail = (reason: string): void => {
    failure ??= reason
    wake()
  }
  // The listeners stay for good: an error with none, as while the pool stops, would crash the process.
  const lanes = Array.from({ length: size }, () => {
    const lane = { worker: new Worker(file, { execArgv: [] }), batches: 0 }
    lane.worker
      .on('message', (pages: Pages) => {
        lane.batches--
        arrived.push(pages)
        wake()
      })
      .on('error', (error) => fail(reasonOf(error)))
      .on('exit', (code) => fail(`it exited with code ${code}`))
    return lane
  })
  const leastBusy = () => lanes.reduce((least, lane) => (lane.batches < least.batches ? lane : least))

  return {
    hasRoom: () => leastBusy().batches < BATCHES_AHEAD,
    send(batch) {
      const lane = leastBusy()
      lane.batches++
      lane.worker.postMessage(batch)
    },
    async take(waits) {
      await setImmediate()
      if (waits && arrived.length === 0 && failure === undefined)
        await new Promise<void>((resolve) => {
          wake = resolve
        })
      if (failure === undefined) return arrived.splice(0)
      throw new HpurlError(
        'BAD_DOCUMENT',
        `A thread that read files failed: ${failure}. Try jobs: 1 (--jobs 1)`,
      )
    },
    async stop() {
      await Promise.all(lanes.map(({ worker }) => worker.terminate()))
    },
  }
}
