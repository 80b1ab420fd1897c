/**
 * Remembers which links were used. It is a set of ids that only grows, until they expire. Only `claim` is needed.
 *
 * @example
 * declare function insertIfAbsent(key: string, keepUntil: Date): Promise<boolean>
 * const ledger: Ledger = { claim: (id, expiresAt) => insertIfAbsent(`link:${id}`, expiresAt) }
 */
export interface Ledger {
  /**
   * Records an id, atomically, and holds it until `expiresAt`. It gives `true` to the first caller and `false` to
   * all others. A ledger with `areClaimed` is also given a random `claimant`, and gives `true` whenever the first
   * claimant asks again. So a claim whose answer was lost can be sent once more.
   */
  claim(id: string, expiresAt: Date, claimant?: string): Promise<boolean>
  /** Whether each id has been claimed. `status`, the verdict `REVOKED`, and giving a use back need it. */
  areClaimed?(ids: readonly string[]): Promise<boolean[]>
  /** For a client that queues commands while it is offline. No claim is made until this has resolved. */
  whenReachable?(): Promise<unknown> | undefined
}

/** Seconds for which a shared ledger holds an id past its time, for a server whose clock is behind. */
export const CLOCK_MARGIN = 5

/**
 * The `claim` methods that answer at once and cannot fail. They need no timer and no claimant, which are a quarter
 * of what `redeem` does besides the signature. A ledger that wraps one has a method of its own, and gets both.
 */
export const instantClaims = new WeakSet<Ledger['claim']>()
