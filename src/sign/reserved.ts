import { HpurlError } from '../base/error.js'
import { FULL_SCOPE } from './scope.js'
import type { Pair } from './signable.js'

export const SIGNATURE = '$'
export const KEY = '@'
export const SCOPE = '!'
export const EXPIRY = '_exp'

/**
 * Each pair as it must be spelled: an escape in the value would be a second spelling of it.
 * The last character of a signature or key is restricted, because decoders ignore its spare bits.
 */
const SPELLING = {
  [SIGNATURE]: /^[^=]+=[\w-]{85}[AQgw]$/,
  [KEY]: /^[^=]+=[\w-]{42}[AEIMQUYcgkosw048]$/,
  [SCOPE]: /^[^=]+=([1-9]?\d|1[01]\d|12[0-7])$/,
  [EXPIRY]: /^[^=]+=\d{1,12}$/,
}

export const isReserved = (key: string): boolean =>
  key === SIGNATURE || key === KEY || key === SCOPE || key === EXPIRY

export function readReserved(pairs: Pair[], key: keyof typeof SPELLING): string | undefined {
  const hasKey = (pair: Pair): boolean => pair.key === key
  const pair = pairs.find(hasKey)
  const isRepeated = pair && pair !== pairs.findLast(hasKey)
  if (pair && (isRepeated || !SPELLING[key].test(pair.raw))) {
    throw new HpurlError('MALFORMED', `"${key}" is ${isRepeated ? 'repeated' : 'cut short or misspelled'}`)
  }
  return pair?.value
}

export const readScope = (pairs: Pair[]): number => Number(readReserved(pairs, SCOPE) ?? FULL_SCOPE)
