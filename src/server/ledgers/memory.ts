import { toSeconds } from '../../base/time.js'
import type { Ledger } from '../ledger.js'

const SWEEP_INTERVAL = 60_000
const SMALLEST_SWEEP = 1000

/**
 * A ledger for one process. A restart empties it.
 *
 * @example
 * const ledger = memoryLedger()
 * await ledger.claim('a', new Date(Date.now() + 60_000)) // true
 * await ledger.claim('a', new Date(Date.now() + 60_000)) // false
 */
export function memoryLedger(): Ledger & { readonly size: number } {
  const heldUntil = new Map<string, number>()
  // Claims do the sweeping, since a timer would keep the ledger alive. Doubling keeps its cost for a claim constant.
  let nextSweep = { size: SMALLEST_SWEEP, time: 0 }

  function sweep(now: number): void {
    for (const [id, until] of heldUntil) if (until <= now) heldUntil.delete(id)
    nextSweep = { size: Math.max(SMALLEST_SWEEP, 2 * heldUntil.size), time: now + SWEEP_INTERVAL }
  }

  return {
    /** How many ids it holds. */
    get size() {
      return heldUntil.size
    },
    async claim(id, expiresAt) {
      const now = Date.now()
      if (heldUntil.size >= nextSweep.size || now >= nextSweep.time) sweep(now)
      if ((heldUntil.get(id) ?? 0) > now) return false
      // A copy, since the id is a slice that would keep its whole link in memory.
      heldUntil.set(structuredClone(id), toSeconds(expiresAt) * 1000)
      return true
    },
  }
}
