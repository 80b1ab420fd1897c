// A lone signature is quickest on the calling thread. Signatures that overlap go to Node's thread pool, where they
// use every core and leave the event loop free.
import { nextTick } from 'node:process'
import { setImmediate } from 'node:timers'

/** A loop that awaits one call after another lets the event loop turn after this many. */
const MOST_IN_A_TURN = 64

let inFlight = 0
/** Jobs that ran on this thread in this turn of the event loop. */
let ranThisTurn = 0
/** Whether the event that asked for those is over. Another job in the same turn then means that requests queue. */
let eventIsOver = false

function countJob(): void {
  if (ranThisTurn++) return
  nextTick(() => {
    eventIsOver = true
  })
  setImmediate(() => {
    ranThisTurn = 0
    eventIsOver = false
  })
}

/** Takes the same job in both forms, and runs one. */
export async function hereOrInPool<Result>(
  here: () => Result,
  inPool: () => Promise<Result>,
): Promise<Result> {
  inFlight++
  try {
    // Lets the calls that started together with this one be counted.
    await undefined
    if (inFlight > 1 || eventIsOver || ranThisTurn >= MOST_IN_A_TURN) return await inPool()
    countJob()
    return here()
  } finally {
    inFlight--
  }
}
