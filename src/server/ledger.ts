import { HpurlError, reasonOf } from '../base/error.js'

/**
 * Remembers which links were used.
 *
 * @example
 * declare function insertIfAbsent(key: string, keepUntil: Date): Promise<boolean>
 * const ledger: Ledger = { claim: (id, expiresAt) => insertIfAbsent(`link:${id}`, expiresAt) }
 */
export interface Ledger {
  /**
   * Records an id, atomically. It gives `true` to the first caller and `false` to all others.
   * The id must be held until `expiresAt`, which includes the clock tolerance.
   */
  claim(id: string, expiresAt: Date): Promise<boolean>
}

/** Seconds for which a shared ledger holds an id past its time, for a server whose clock is behind. */
export const CLOCK_MARGIN = 5

async function within<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it did not answer in ${seconds} seconds`)), seconds * 1000)
  })
  try {
    return await Promise.race([work, timeout])
  } finally {
    clearTimeout(timer)
  }
}

/** The ledger's answer. Anything but a plain yes or no in time is a failure, so that it lets nobody in. */
export async function isFirstUse(
  ledger: Ledger,
  id: string,
  expiresAt: Date,
  timeout: number,
): Promise<boolean> {
  try {
    const answer: unknown = await within(timeout, ledger.claim(id, expiresAt))
    if (typeof answer !== 'boolean') throw new Error('claim must give true or false')
    return answer
  } catch (cause) {
    throw new HpurlError('LEDGER_FAILED', `The ledger failed: ${reasonOf(cause)}`, { cause })
  }
}
