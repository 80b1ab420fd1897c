// How a link's uses are written in a ledger. docs/profile.md has the same rules, for other languages.
//
// Each use is a slot: an id that one redeem claims. Nothing is ever deleted, so no message that comes late or twice
// can free a slot by mistake. To give a use back, its slot is marked, and that opens a successor.
import type { GuardedLedger } from './guarded-ledger.js'

/** A link, as far as a ledger is concerned. */
export interface Ticket {
  id: string
  uses: number
  heldUntil: Date
}

/** The first slot is the link's own id, which is all that a link for one use needs. */
export const slotsOf = ({ id, uses }: Ticket): string[] =>
  uses === 1 ? [id] : Array.from({ length: uses }, (_, index) => (index ? `${id}:${index + 1}` : id))

export const returnedMarkOf = (slot: string): string => `${slot}:returned`
export const revokedMarkOf = ({ id }: Ticket): string => `${id}:revoked`
const successorOf = (slot: string): string => `${slot}+`

/** The slots that are free now, or `'revoked'`. Those in `taken` are known to be claimed. */
export async function freeSlots(
  ledger: GuardedLedger,
  ticket: Ticket,
  taken: ReadonlySet<string> = new Set(),
): Promise<string[] | 'revoked'> {
  const free: string[] = []
  const revokedMark = revokedMarkOf(ticket)
  let slots = slotsOf(ticket)
  while (slots.length) {
    const unknown = slots.filter((slot) => !taken.has(slot))
    const claimed = await ledger.claimedAmong([revokedMark, ...unknown, ...slots.map(returnedMarkOf)])
    if (claimed.has(revokedMark)) return 'revoked'
    free.push(...unknown.filter((slot) => !claimed.has(slot)))
    slots = slots.filter((slot) => claimed.has(returnedMarkOf(slot))).map(successorOf)
  }
  return free
}
