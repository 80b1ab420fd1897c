import { withinDeadline } from '../../base/deadline.js'
import { HpurlError, reasonOf } from '../../base/error.js'
import { instantClaims, type Ledger } from '../ledger.js'

/** A ledger that gives a plain answer in time, or `LEDGER_FAILED`. */
export interface GuardedLedger {
  /** False for a ledger that has only `claim`. */
  readonly canRead: boolean
  /** Whether a claim's answer can be lost, and its use then be given back. */
  mayOweUses(): boolean
  whenReachable(): Promise<unknown> | undefined
  claim(id: string, expiresAt: Date, claimant?: string): Promise<boolean>
  /** Those of the ids that have been claimed. */
  claimedAmong(ids: readonly string[]): Promise<Set<string>>
}

const isBoolean = (answer: unknown): answer is boolean => typeof answer === 'boolean'

/** A connection to a host with several addresses fails with an error that has no message of its own. */
const causeOf = (error: unknown): string =>
  reasonOf(error) || (error instanceof AggregateError ? error.errors.map(reasonOf).join('; ') : `${error}`)

const failure = (cause: unknown): HpurlError =>
  new HpurlError('LEDGER_FAILED', `The ledger failed: ${causeOf(cause)}`, { cause })

export function guarded(ledger: Ledger, timeout: number): GuardedLedger {
  const late = (): Error => new Error(`it did not answer in ${timeout} seconds`)
  const canRead = typeof ledger.areClaimed === 'function'
  const isInstant = (): boolean => instantClaims.has(ledger.claim)

  async function answerTo<Answer>(ask: () => Answer | PromiseLike<Answer>): Promise<Answer> {
    try {
      return await withinDeadline(ask(), timeout, late)
    } catch (cause) {
      throw failure(cause)
    }
  }

  async function claimInTime(id: string, expiresAt: Date, claimant?: string): Promise<boolean> {
    const answer: unknown = await answerTo(() =>
      canRead ? ledger.claim(id, expiresAt, claimant) : ledger.claim(id, expiresAt),
    )
    if (isBoolean(answer)) return answer
    throw failure(new Error('claim must give true or false'))
  }

  return {
    canRead,
    mayOweUses: () => canRead && !isInstant(),
    whenReachable: () => ledger.whenReachable && answerTo(() => ledger.whenReachable?.()),
    claim: (id, expiresAt, claimant) =>
      isInstant() ? ledger.claim(id, expiresAt, claimant) : claimInTime(id, expiresAt, claimant),
    async claimedAmong(ids) {
      const answers: unknown = await answerTo(() => ledger.areClaimed?.(ids))
      if (Array.isArray(answers) && answers.length === ids.length && answers.every(isBoolean))
        return new Set(ids.filter((_, index) => answers[index]))
      throw failure(new Error('areClaimed must give true or false for each id'))
    },
  }
}
