import type { Folded } from './fold.js'

/** Letters and digits, with the halves of astral characters. Unicode counts some loose accents as letters. */
const ALPHANUMERIC = /(?![ʰ-˿])[\p{L}\p{N}\p{M}\p{Cs}]/u
const DOTLESS_I = 0x131

const [LETTER, OTHER] = [1, 2]
/** What each code unit is, or 0 until it has been met. */
const kinds = new Uint8Array(0x10000)

/** The letters and digits alone, so that a search passes over spaces and punctuation. */
export function lettersOf({ source, units, origins }: Folded): Folded {
  const letters = { units: new Uint16Array(units.length), origins: new Uint32Array(units.length + 1) }
  let size = 0
  for (let index = 0; index < units.length; index++) {
    const unit = units[index] as number
    kinds[unit] ||= ALPHANUMERIC.test(String.fromCharCode(unit)) ? LETTER : OTHER
    if (kinds[unit] === OTHER) continue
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
