import { toSeconds } from '../../base/time.js'
import { instantClaims, type Ledger } from '../ledger.js'

const SWEEP_INTERVAL = 60_000
const SMALLEST_SWEEP = 1000

/** An id is a slice that would keep its whole link in memory, and a claimant may be a chain of small pieces. */
const compactCopyOf = (text: string): string => JSON.parse(JSON.stringify(text))

/**
 * A ledger for one process. A restart empties it.
 *
 * @example
 * const ledger = memoryLedger()
 * await ledger.claim('a', new Date(Date.now() + 60_000)) // true
 * await ledger.claim('a', new Date(Date.now() + 60_000)) // false
 */
export function memoryLedger(): Ledger & { readonly size: number } {
  const claims = new Map<string, { until: number; claimant: string | undefined }>()
  // Claims do the sweeping, since a timer would keep the ledger alive. Doubling keeps its cost for a claim constant.
  let nextSweep = { size: SMALLEST_SWEEP, time: 0 }

  function sweep(now: number): void {
    for (const [id, { until }] of claims) if (until <= now) claims.delete(id)
    nextSweep = { size: Math.max(SMALLEST_SWEEP, 2 * claims.size), time: now + SWEEP_INTERVAL }
  }

  async function claim(id: string, expiresAt: Date, claimant?: string): Promise<boolean> {
    const now = Date.now()
    if (claims.size >= nextSweep.size || now >= nextSweep.time) sweep(now)
    const first = claims.get(id)
    if (first && first.until > now) return Boolean(claimant) && claimant === first.claimant
    const until = toSeconds(expiresAt) * 1000
    claims.set(compactCopyOf(id), { until, claimant: claimant && compactCopyOf(claimant) })
    return true
  }
  instantClaims.add(claim)

  return {
    /** How many ids it holds. */
    get size() {
      return claims.size
    },
    claim,
    areClaimed: async (ids) => ids.map((id) => (claims.get(id)?.until ?? 0) > Date.now()),
  }
}
