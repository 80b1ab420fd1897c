import { HpurlError } from '../core/error.js'
import { FULL_SCOPE } from './scope.js'
import type { Pair } from './signable.js'

/** The last character of a signature or key is restricted, because decoders ignore its spare bits. */
export const RESERVED = {
  $: /^[\w-]{85}[AQgw]$/,
  '@': /^[\w-]{42}[AEIMQUYcgkosw048]$/,
  '!': /^([1-9]?\d|1[01]\d|12[0-7])$/,
  _exp: /^\d{1,12}$/,
}

export const isReserved = (key: string): boolean => Object.hasOwn(RESERVED, key)

export function readReserved(pairs: Pair[], key: keyof typeof RESERVED): string | undefined {
  const [first, second] = pairs.filter((pair) => pair[0] === key)
  if (second || (first && !RESERVED[key].test(first[2].replace(/^.*?=/, '')))) {
    throw new HpurlError('MALFORMED', `"${key}" is ${second ? 'repeated' : 'cut short or misspelled'}`)
  }
  return first?.[1]
}

export const readScope = (pairs: Pair[]): number => +(readReserved(pairs, '!') ?? FULL_SCOPE)
