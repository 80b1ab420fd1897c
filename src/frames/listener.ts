import { HpurlError } from '../base/error.js'

export function checkListener(listener: unknown): void {
  if (typeof listener !== 'function')
    throw new HpurlError('INVALID_OPTION', 'Expected a function as the listener')
}
