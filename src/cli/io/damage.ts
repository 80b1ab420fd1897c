import { HpurlError } from '../../base/error.js'
import { type Diagnosis, diagnose } from '../../sign/diagnose/diagnose.js'
import type { TrustedKeys } from '../../sign/keys/types.js'

/** These say no more than `verify`'s own message does. */
const PLAIN_KINDS = ['altered', 'malformed']

/** What happened to a link on its way, if anything is known to have. */
export async function damageOf(
  link: string,
  keys?: TrustedKeys,
  leftOut = PLAIN_KINDS,
): Promise<Diagnosis | undefined> {
  try {
    const diagnosis = await diagnose(link, keys)
    const damage = diagnosis.damage.filter(({ kind }) => !leftOut.includes(kind))
    return damage.length ? { ...diagnosis, damage } : undefined
  } catch (error) {
    if (error instanceof HpurlError && error.code === 'TOO_LARGE') return undefined
    throw error
  }
}

export const describeDamage = ({ damage, repaired }: Diagnosis): string[] => [
  ...damage.map(({ message }) => message),
  ...(repaired ? [`As it was signed: ${repaired}`] : []),
]
