// A route may hold for most of a site and not for one folder, whose addresses a rule of the generator makes.
import { groupBy } from '../../group-by.js'

/** Fewer links than this tell nothing of their folder, unless all are lost. */
const FEWEST_LINKS = 5

export interface Trial {
  address: string
  isFound: boolean
}

/** From the nearest to the top. */
const foldersOf = (address: string): string[] =>
  Array.from(address.matchAll(/\/(?=.)/g), ({ index }) => address.slice(0, index + 1)).reverse()

const areMostFound = (trials: Trial[]): boolean =>
  trials.filter(({ isFound }) => isFound).length * 2 > trials.length

/**
 * Tells whether the routes explain most links to the surroundings of an address. A page that is gone may have many
 * links, and slips may have many spellings, so both links and addresses are counted.
 */
export function trustFrom(trials: Trial[]): (address: string) => boolean {
  const placed = trials.flatMap((trial) => foldersOf(trial.address).map((folder) => ({ folder, ...trial })))
  const trusted = new Map<string, boolean>()
  for (const [folder, links] of groupBy(placed, ({ folder }) => folder)) {
    const addresses = new Map(links.map((link) => [link.address, link]))
    const areAllLost = addresses.size > 1 && !links.some(({ isFound }) => isFound)
    if (links.length < FEWEST_LINKS && !areAllLost) continue
    trusted.set(folder, areMostFound(links) || areMostFound([...addresses.values()]))
  }
  return (address) => trusted.get(foldersOf(address).find((folder) => trusted.has(folder)) ?? '') ?? true
}
