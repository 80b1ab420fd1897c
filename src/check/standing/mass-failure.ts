// Without history, nothing tells an old link from a new one. But where a generator is not wholly known and a third of
// its site's paths fail, the reading is at fault far more often than the links.
import type { Graph } from '../graph/graph.js'
import type { PageLink, Unknown } from '../graph/link.js'
import { faultyPartOf } from './habits.js'
import { readerOf } from './reader.js'
import { TrackRecord } from './record.js'

const FEWEST_PATHS = 20
const MISREAD: Unknown = {
  reason:
    "So many of the site's paths fail that its build may give them a meaning, and no history shows that they ever worked. Fetch the history, or check the built site",
}

export function misreadAmong(
  dead: PageLink[],
  { publishers, leadingSomewhere }: Graph,
): Map<PageLink, Unknown> {
  const { flavor, routes } = publishers.options
  const paths = dead.filter(
    (link) =>
      link.source.syntax === 'markdown' &&
      faultyPartOf(link) === 'path' &&
      ['inferred', 'partly known'].includes(readerOf(link, publishers)),
  )
  if (flavor || routes || paths.length < FEWEST_PATHS) return new Map()
  const record = new TrackRecord(paths, leadingSomewhere, publishers)
  return new Map(paths.flatMap((link) => (record.isPoorFor(link, FEWEST_PATHS) ? [[link, MISREAD]] : [])))
}
