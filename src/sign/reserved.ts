import { HpurlError } from '../base/error.js'
import { FULL_SCOPE } from './scope.js'
import type { Pair } from './signable.js'

/**
 * Each pair as it must be spelled: an escape in the value would be a second spelling of it.
 * The last character of a signature or key is restricted, because decoders ignore its spare bits.
 */
const RESERVED = {
  $: /^[^=]+=[\w-]{85}[AQgw]$/,
  '@': /^[^=]+=[\w-]{42}[AEIMQUYcgkosw048]$/,
  '!': /^[^=]+=([1-9]?\d|1[01]\d|12[0-7])$/,
  _exp: /^[^=]+=\d{1,12}$/,
}

export const isReserved = (key: string): boolean =>
  key === '$' || key === '@' || key === '!' || key === '_exp'

export function readReserved(pairs: Pair[], key: keyof typeof RESERVED): string | undefined {
  let value: string | undefined
  for (const pair of pairs) {
    if (pair[0] !== key) continue
    if (value || !RESERVED[key].test(pair[2])) {
      throw new HpurlError('MALFORMED', `"${key}" is ${value ? 'repeated' : 'cut short or misspelled'}`)
    }
    value = pair[1]
  }
  return value
}

export const readScope = (pairs: Pair[]): number => +(readReserved(pairs, '!') ?? FULL_SCOPE)
