import { invalidOption } from '../base/options.js'
import type { HasEntries } from './view.js'

type Outcome = HasEntries & { expiresAt?: Date | undefined; toleratedUntil?: Date | undefined }

/** Usually `(link) => verify(link, publicKey)`. It is passed in, so that pages without it do not load it. */
export type Verify = (link: string) => Outcome | Promise<Outcome>

/** A check that returns `false` or nothing, in place of throwing, must not pass for a good link. */
export async function verifiedBy(verify: Verify, link: string): Promise<Outcome> {
  const outcome = await verify(link)
  if (Array.isArray(outcome?.entries)) return outcome
  invalidOption('The check must return the result of verify(link, publicKey)')
}
