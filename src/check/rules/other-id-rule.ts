// A fragment that has a heading's letters and other signs is a slip. Dozens of them in one folder follow a rule, and
// show that something else than the repository's host gives those pages their ids.
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink, targetOf, type Unknown } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import { isMarkdown } from '../publishers/site/addresses.js'

const MANY_RESPELLED = 20
/** On a site whose generator is not known, so many of any spelling show as much. */
const MANY_ON_A_SITE = 100
const SMALLEST_SHARE = 0.15
const BY_ANOTHER_RULE: Unknown = {
  reason:
    'So many fragments in the folder fail that its ids may follow a rule that is not known. Check the built site, or pass --flavor',
}

const isLost = ({ verdict }: PageLink): boolean => isFault(verdict) && verdict.code === 'MISSING_TARGET'

const isRespelled = ({ verdict }: PageLink): boolean => isFault(verdict) && verdict.isCertain === true

const countOf = (links: PageLink[]): number => new Set(links.map(({ fragment }) => fragment)).size

/** Makes the dead fragments of such folders unchecked. Under a generator that is known or named, they stay dead. */
export function doubtOtherIdRules(links: PageLink[], { publishers }: Graph): void {
  if (publishers.options.flavor || countOf(links.filter(isLost)) < MANY_RESPELLED) return
  const toHeadings = links.filter(
    (link) =>
      link.fragment !== '' &&
      [link.source.file, targetOf(link)].every((file) => file && isMarkdown(file)) &&
      !publishers.siteOf(link.source.file),
  )
  for (const inFolder of groupBy(toHeadings, ({ source }) => source.file.ancestors.at(-2)).values()) {
    const lost = inFolder.filter(isLost)
    const areMany = (some: PageLink[], fewest: number): boolean =>
      countOf(some) >= Math.max(fewest, SMALLEST_SHARE * countOf(inFolder))
    const onSite = lost.filter(({ source }) => publishers.isInferredPage(source.file))
    if (areMany(lost.filter(isRespelled), MANY_RESPELLED) || areMany(onSite, MANY_ON_A_SITE))
      for (const link of lost) link.verdict = BY_ANOTHER_RULE
  }
}
