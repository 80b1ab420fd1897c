import type { Clock, TabHistory } from './surroundings.js'

/** The share of the browser's limit that steady writing may use. With a burst on top, some is left for the app. */
const STEADY_SHARE = 0.7

/** Writes slow down when the calls are this many ahead of the steady rate, and stop at the second figure. */
const SLOW_AT = 10
const STOP_AT = 16

/** Counts the page's history calls, whoever makes them, against the browser's limit. */
export interface Budget {
  spend(calls?: number): void
  /** The milliseconds until the next write should be made. */
  wait(): number
  /** Whether a write now could bring the page to the limit. */
  isSpent(): boolean
}

export function createBudget(clock: Clock, { calls, period }: TabHistory['limit']): Budget {
  const spacing = period / (calls * STEADY_SHARE)
  /** When the calls so far would have ended, had they been made at the steady rate. */
  let paidAt = 0
  const debt = (): number => Math.max(0, paidAt - clock.now())
  return {
    spend(count = 1) {
      // The browser forgets a flood after one period.
      paidAt = clock.now() + Math.min(debt() + count * spacing, period + STOP_AT * spacing)
    },
    wait: () => Math.max(0, debt() - SLOW_AT * spacing),
    isSpent: () => debt() > STOP_AT * spacing,
  }
}
