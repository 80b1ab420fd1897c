// A claim that failed may have arrived, or may still. Nobody got in with it, so its use is given back.
import type { GuardedLedger } from './guarded-ledger.js'
import { returnedMarkOf, type Ticket } from './slots.js'

/** A claim whose answer never came. */
export interface LostClaim {
  ticket: Ticket
  slot: string
  claimant: string
}

export interface Refunds {
  /** Keeps trying in the background, until the ledger answers or would have forgotten the link. */
  owe(claim: LostClaim): void
  /** Gives back now what one link is owed, if it is owed anything. */
  settle(ticket: Ticket): Promise<unknown> | undefined
}

const FIRST_PAUSE_MS = 25
const LONGEST_PAUSE_MS = 500
/** Few enough not to crowd a ledger that has just come back. */
const LINKS_AT_ONCE = 32

/** A pause that does not keep the process alive, where timers can be told so. */
const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => void setTimeout(resolve, milliseconds).unref?.())

export function refundsIn(ledger: GuardedLedger): Refunds {
  const owed = new Map<string, Set<LostClaim>>()
  let isWorking = false

  /** Sending the claim again tells whose the slot is. From then on it is taken, and a late copy changes nothing. */
  async function refund({ ticket, slot, claimant }: LostClaim): Promise<void> {
    if (Date.now() >= +ticket.heldUntil) return
    await ledger.whenReachable()
    if (await ledger.claim(slot, ticket.heldUntil, claimant))
      await ledger.claim(returnedMarkOf(slot), ticket.heldUntil)
  }

  async function settleLink(id: string): Promise<void> {
    const claims = owed.get(id) ?? new Set()
    for (const claim of claims) {
      await refund(claim)
      claims.delete(claim)
    }
    if (owed.get(id) === claims) owed.delete(id)
  }

  /** The links that have waited longest. They go to the back, so that one which always fails blocks no other. */
  function nextLinks(): string[] {
    const ids: string[] = []
    for (const [id, claims] of owed) {
      if (ids.length === Math.min(LINKS_AT_ONCE, owed.size)) break
      owed.delete(id)
      owed.set(id, claims)
      ids.push(id)
    }
    return ids
  }

  async function work(): Promise<void> {
    isWorking = true
    let wait = FIRST_PAUSE_MS
    await pause(wait)
    while (owed.size) {
      const results = await Promise.allSettled(nextLinks().map(settleLink))
      if (results.some(({ status }) => status === 'fulfilled')) continue
      wait = Math.min(2 * wait, LONGEST_PAUSE_MS)
      await pause(wait)
    }
    isWorking = false
  }

  return {
    owe(claim) {
      const { id } = claim.ticket
      owed.set(id, (owed.get(id) ?? new Set<LostClaim>()).add(claim))
      if (!isWorking) void work()
    },
    settle: ({ id }) => (owed.has(id) ? settleLink(id) : undefined),
  }
}
