import type { Folded } from './fold.js'

/** Letters and digits, with the halves of astral characters. Unicode counts some loose accents as letters. */
const ALPHANUMERIC = /(?![ʰ-˿])[\p{L}\p{N}\p{M}\p{Cs}]/u
const DOTLESS_I = 0x131

/** The letters and digits alone, so that a search passes over spaces and punctuation. */
export function lettersOf({ source, units, origins }: Folded): Folded {
  const letters = { units: new Uint16Array(units.length), origins: new Uint32Array(units.length + 1) }
  const isAlphanumeric: boolean[] = []
  let size = 0
  for (let index = 0; index < units.length; index++) {
    const unit = units[index] as number
    isAlphanumeric[unit] ??= ALPHANUMERIC.test(String.fromCharCode(unit))
    if (!isAlphanumeric[unit]) continue
    letters.units[size] = unit === DOTLESS_I ? 'i'.charCodeAt(0) : unit
    letters.origins[size++] = origins[index] as number
  }
  letters.origins[size] = source.length
  return { source, units: letters.units.subarray(0, size), origins: letters.origins.subarray(0, size + 1) }
}

/** Where a letter ends in the source. */
export function endOfLetter({ source, origins }: Folded, index: number): number {
  const origin = origins[index]
  if (origin === undefined) return 0
  return origin + ((source.codePointAt(origin) as number) > 0xffff ? 2 : 1)
}
