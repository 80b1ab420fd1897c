import { HpurlError } from './error.js'

/** Browsers withhold `crypto.subtle` from pages on plain http. */
export function requireWebCrypto(): void {
  if (!globalThis.crypto?.subtle)
    throw new HpurlError('UNAVAILABLE', 'WebCrypto is missing; use https or localhost')
}
