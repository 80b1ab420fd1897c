import { HpurlError } from '../../base/error.js'
import { type TrustedKeys, verify } from '../../sign/index.js'
import { requireKeys } from '../../sign/keys/public-key.js'
import { isUnknown, type PageLink } from '../graph/link.js'

/** A link with a signature, and its whole address. A relative link has none unless the site's is given. */
export interface Signed {
  link: PageLink
  url: string
}

/** A bad signature comes before any other fault. Keys that cannot be used fail the call, even with no link. */
export async function verifyAll(signed: Signed[], keys: TrustedKeys): Promise<void> {
  await requireKeys(keys)
  for (const { link, url } of signed) {
    try {
      await verify(url, keys)
      if (isUnknown(link.verdict)) link.verdict = 'found'
    } catch (error) {
      if (!(error instanceof HpurlError)) throw error
      link.verdict = { code: error.code, message: error.message }
    }
  }
}
