import { HpurlError } from 'hpurl'

/** `status` passes a link that is used up. This refuses it, so that no page offers a button that must fail. */
export async function statusIfUsable(issuer, link, options) {
  const status = await issuer.status(link, options)
  if (status.usesLeft === 0) throw new HpurlError('ALREADY_USED', 'The link has no use left')
  return status
}
