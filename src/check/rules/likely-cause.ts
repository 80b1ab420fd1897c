import { isServed } from '../formats/page.js'
import type { Graph } from '../graph/graph.js'
import { isFault, type PageLink } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import type { Notice } from '../types.js'

/** With fewer dead links, or a smaller share of all, each may well have its own cause. */
const FEWEST_PROBLEMS = 20
const SMALLEST_SHARE = 0.2
const SAMPLE_SIZE = 100

/** When much of a site is dead, one setting is usually wrong. This tries the usual ones on a sample. */
export function likelyCause(
  links: PageLink[],
  graph: Graph,
  counts: { problems: number; links: number },
): Notice[] {
  if (counts.problems < FEWEST_PROBLEMS || counts.problems < SMALLEST_SHARE * counts.links) return []
  const dead = links.filter(
    ({ verdict, path }) => isFault(verdict) && verdict.code === 'MISSING_FILE' && path,
  )
  const stride = Math.ceil(dead.length / SAMPLE_SIZE)
  const sample = dead.filter((_, index) => index % stride === 0)
  const isMost = (some: PageLink[]): boolean => 2 * some.length > sample.length
  const mendedBy = (change: (path: string) => string): PageLink[] =>
    sample.filter(
      ({ path, source, kind }) => graph.resolve(change(path), source, kind).lookup.status === 'found',
    )
  const notice = (message: string): Notice[] => [{ code: 'LIKELY_CAUSE', message }]

  const fromTop = sample.filter(({ path }) => path.startsWith('/'))
  for (const depth of [1, 2, 3]) {
    const starts = groupBy(fromTop, ({ path }) => `${path.split('/', depth + 1).join('/')}/`)
    const [base] = [...starts].find(([, group]) => isMost(group)) ?? []
    if (base && isMost(mendedBy((path) => (path.startsWith(base) ? path.slice(base.length - 1) : path))))
      return notice(
        `Most dead links start with ${base}, and are sound without it. If the site is served there, pass --site https://example.com${base}`,
      )
  }
  if (isMost(mendedBy((path) => `${path}.html`).filter(({ source }) => isServed(source.syntax))))
    return notice('Most dead links are sound with .html added. If the host adds it, pass --clean-urls')
  return isMost(fromTop)
    ? notice(
        'Most dead links start with /. If the site starts in another folder or under a base path, pass --root or --site, or set routes',
      )
    : []
}
