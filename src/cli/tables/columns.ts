import { Failure } from '../failure.js'

const MAX_NAMES_SHOWN = 50

/** A column's name, whatever its letter case and spacing: "First Name" is "first_name". */
const folded = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '')

/** Where a name stands in the header: as it is spelled, or else in another spelling. */
export function placesOf(name: string, header: string[]): number[] {
  const placesBy = (spell: (name: string) => string): number[] =>
    header.flatMap((cell, place) => (spell(cell) === spell(name) ? [place] : []))
  const exact = placesBy((cell) => cell.trim())
  return exact.length ? exact : placesBy(folded)
}

export function columnOf(name: string, header: string[]): number {
  const [place, second] = placesOf(name, header)
  if (place === undefined) {
    const names = header.slice(0, MAX_NAMES_SHOWN).map((cell) => `"${cell.slice(0, 80)}"`)
    throw new Failure(`The table has no column "${name}"; it has ${names.join(', ')}`)
  }
  if (second !== undefined)
    throw new Failure(`Columns ${place + 1} and ${second + 1} are both named "${name}"; rename one`)
  return place
}
