import { invalidOption } from '../../base/options.js'
import type { Ledger } from '../ledger.js'
import { type GuardedLedger, guarded } from './guarded-ledger.js'
import { type Refunds, refundsIn } from './refunds.js'
import { freeSlots, revokedMarkOf, slotsOf, type Ticket } from './slots.js'

/** Counts links' uses in one ledger. */
export interface Counter {
  take(ticket: Ticket): Promise<'taken' | 'used up' | 'revoked'>
  usesLeft(ticket: Ticket): Promise<number | 'revoked'>
  revoke(ticket: Ticket): Promise<void>
}

/**
 * Up to this many slots are tried without a look at the ledger first. Under SERIALIZABLE, transactions that read
 * a table and then write to it abort each other, and those that only insert do not.
 */
const MOST_TRIED_UNSEEN = 10
const CLAIMS_AT_ONCE = 25

/** Redeems that race for one link start at different slots, so that few of them lose. */
function fromAnywhere(slots: string[]): string[] {
  const start = Math.floor(Math.random() * slots.length)
  return [...slots.slice(start), ...slots.slice(0, start)]
}

function counterOf(ledger: GuardedLedger, refunds?: Refunds): Counter {
  async function claim(ticket: Ticket, slot: string): Promise<boolean> {
    if (!ledger.mayOweUses()) return ledger.claim(slot, ticket.heldUntil)
    const claimant = crypto.randomUUID()
    try {
      return await ledger.claim(slot, ticket.heldUntil, claimant)
    } catch (error) {
      refunds?.owe({ ticket, slot, claimant })
      throw error
    }
  }

  const prepare = (ticket: Ticket): Promise<unknown> | undefined =>
    refunds?.settle(ticket) ?? ledger.whenReachable()

  return {
    async take(ticket) {
      await prepare(ticket)
      const taken = new Set<string>()
      let slots = !ledger.canRead || ticket.uses <= MOST_TRIED_UNSEEN ? slotsOf(ticket) : []
      while (true) {
        for (const slot of slots) {
          if (await claim(ticket, slot)) return 'taken'
          taken.add(slot)
        }
        const free = ledger.canRead ? await freeSlots(ledger, ticket, taken) : []
        if (free === 'revoked') return free
        if (!free.length) return 'used up'
        slots = fromAnywhere(free).slice(0, MOST_TRIED_UNSEEN)
      }
    },

    async usesLeft(ticket) {
      if (!ledger.canRead) invalidOption('status needs a ledger that has areClaimed; use check with this one')
      await prepare(ticket)
      const free = await freeSlots(ledger, ticket)
      return free === 'revoked' ? free : free.length
    },

    // Taking every slot also stops a server that knows no marks. The mark stops a use that is given back later.
    async revoke(ticket) {
      await ledger.whenReachable()
      const slots = slotsOf(ticket)
      while (slots.length)
        await Promise.all(slots.splice(0, CLAIMS_AT_ONCE).map((slot) => ledger.claim(slot, ticket.heldUntil)))
      await ledger.claim(revokedMarkOf(ticket), ticket.heldUntil)
    },
  }
}

/** For an issuer's own ledger, which is still there after a failure and can then give a use back. */
export function lastingCounter(ledger: Ledger, timeout: number): Counter {
  const lasting = guarded(ledger, timeout)
  return counterOf(lasting, refundsIn(lasting))
}

/** For the ledger of one call. Its connection may serve other code afterwards, so it is never asked again. */
export const oneCallCounter = (ledger: Ledger, timeout: number): Counter =>
  counterOf(guarded(ledger, timeout))
