const MAX_NAMED = 3

/** `toLocaleString` would spend 20 ms on loading its data. */
export const withCommas = (count: number): string => `${count}`.replace(/\B(?=(\d{3})+$)/g, ',')

export const counted = (count: number, noun: string): string =>
  `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`

/** The first few, and how many more there are. */
export function listed(names: string[]): string {
  const more = names.length - MAX_NAMED
  return names.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${withCommas(more)} more` : '')
}
