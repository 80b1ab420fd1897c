// A lone signature is quickest on the calling thread. Signatures that overlap go to Node's thread pool, where they
// use every core and leave the event loop free.
import { nextTick } from 'node:process'
import { setImmediate } from 'node:timers'
import { isMainThread } from 'node:worker_threads'

/** A loop that awaits one call after another lets the event loop turn after this many. A worker may stay busy. */
const MOST_IN_A_TURN = isMainThread ? 64 : Infinity

let inFlight = 0
/** Jobs that ran on this thread in this turn of the event loop. */
let ranThisTurn = 0
/** Whether the event that asked for those is over. Another job in the same turn then means that requests queue. */
let eventIsOver = false

function watchThisTurn(): void {
  nextTick(() => {
    eventIsOver = true
  })
  setImmediate(() => {
    ranThisTurn = 0
    eventIsOver = false
  })
}

function runCounted<Result>(job: () => Result): Result {
  if (ranThisTurn++ === 0) watchThisTurn()
  return job()
}

const isBusy = (): boolean => inFlight > 1 || eventIsOver || ranThisTurn >= MOST_IN_A_TURN

/** Takes the same job in both of the forms that node:crypto has, and runs one. */
export function hereOrInPool<Result>(
  here: () => Result,
  inPool: (done: (error: Error | null, result: Result) => void) => void,
): Promise<Result> {
  inFlight++
  return new Promise((resolve, reject) => {
    const done = (error: unknown, result?: Result): void => {
      inFlight--
      if (error) reject(error)
      else resolve(result as Result)
    }
    const run = (): void => {
      try {
        if (isBusy()) inPool(done)
        else done(null, runCounted(here))
      } catch (error) {
        done(error)
      }
    }
    // A job that seems alone waits a moment, so that calls which started together with it are counted.
    if (isBusy()) run()
    else Promise.resolve().then(run)
  })
}
