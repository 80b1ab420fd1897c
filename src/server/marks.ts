// The parameters that an issuer adds to a link, besides those of the signature.
import { HpurlError } from '../base/error.js'
import { invalidOption } from '../base/options.js'
import type { Pair } from '../sign/signable.js'

/** Sets apart two links that have the same values and expiry. */
export const NONCE = '_nonce'
/** Lists the parameters that a verifier must understand. One that does not, refuses the link. */
export const CRITICAL = '_purpose'
export const PURPOSE = '_for'
export const USES = '_uses'
export const STATE = '_state'

/** Revoking a link, or counting what is left of it, takes time in step with its uses. */
const MOST_USES = 1000

export interface Marks {
  purpose: string | undefined
  uses: number | undefined
  state: string | undefined
  nonce: string
}

export function checkUses(uses: unknown): void {
  if (uses === undefined || (Number.isInteger(uses) && Number(uses) >= 1 && Number(uses) <= MOST_USES)) return
  invalidOption(
    `uses is a whole number from 1 to ${MOST_USES}; for a link with no limit, call status, not redeem`,
  )
}

/** Reads the marks. `ownKeys` are those of an issuer's `url` and `params`, which are never taken for marks. */
export function readMarks(pairs: readonly Pair[], ownKeys: ReadonlySet<string>): Marks {
  const malformed = (key: string, fault: string): never => {
    throw new HpurlError('MALFORMED', `"${key}" is ${fault}`)
  }
  const read = (mark: string): string | undefined => {
    if (ownKeys.has(mark)) return undefined
    let found: string | undefined
    for (const { key, value } of pairs)
      if (key === mark) found = found === undefined ? value : malformed(mark, 'repeated')
    return found
  }
  const uses = read(USES)
  if (uses !== undefined && !(/^[1-9]\d*$/.test(uses) && Number(uses) <= MOST_USES))
    malformed(USES, `not a number from 1 to ${MOST_USES}`)
  return {
    purpose: read(PURPOSE),
    uses: uses === undefined ? undefined : Number(uses),
    state: read(STATE),
    nonce: pairs.find(({ key }) => key === NONCE)?.value ?? '',
  }
}
