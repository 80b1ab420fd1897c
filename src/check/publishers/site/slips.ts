// A name that is nearly that of a page is a slip or an old name. It tells nothing against the rule that finds the others.

/** Shorter names are near each other by chance. */
const SHORTEST_MISSPELLED = 5
/** Two letters that changed places. */
const LONGEST_SLIP = 2

const extendsName = (longer: string, shorter: string): boolean =>
  longer.startsWith(shorter) && /[-_]/.test(longer[shorter.length] ?? '')

export function differsInOnePlace(a: string, b: string): boolean {
  const shortest = Math.min(a.length, b.length)
  let same = 0
  while (same < shortest && a[same] === b[same]) same++
  for (let end = 1; same < shortest && a.at(-end) === b.at(-end); end++) same++
  return shortest >= SHORTEST_MISSPELLED && Math.max(a.length, b.length) - same <= LONGEST_SLIP
}

/** Whether a name is one of these with words more or fewer at its end, or with a slip of the pen. */
export const isSlipOf = (name: string, names: string[]): boolean =>
  names.some(
    (other) => extendsName(name, other) || extendsName(other, name) || differsInOnePlace(name, other),
  )
