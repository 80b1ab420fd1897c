import type { Graph } from '../graph/graph.js'
import { isFault, linkKey, type PageLink, type Unknown } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import { type InspectOptions, inspect } from '../inspect.js'
import type { SharedPages } from '../pages.js'
import type { CheckOptions, Notice } from '../types.js'

const keyOf = ({ source, href }: PageLink): string => linkKey(source.file.path, href)

/** A mail or web address that has become a path. */
const GARBLED = /^[\w.+-]+@[a-z][\w-]*\.|^www\.|^[\w.-]+\.(com|org|net|io|dev)(\/|$)|^[^?#]*https?:[/\\]/

/** A garbled link and an entry of the navigation leave a build no room. */
const isOpenToDoubt = ({ href, verdict, kind }: PageLink): boolean =>
  isFault(verdict) &&
  ['MISSING_FILE', 'MISSING_TARGET', 'WRONG_CASE'].includes(verdict.code) &&
  !GARBLED.test(href) &&
  kind !== 'navigation' &&
  kind !== 'unused-definition'

/** A built site may have very many dead links, and has no history. */
const isWorthReview = ({ source: { file } }: PageLink, { publishers }: Graph): boolean =>
  file.root.children.has('.git') || publishers.siteOf(file) !== undefined || publishers.isInferredPage(file)

/** Asks history about the dead links of the first inspection. Later ones, of planned edits, get the same answers. */
export function reviewerFor(
  paths: readonly string[],
  options: CheckOptions,
  shared: SharedPages | undefined,
): InspectOptions['review'] {
  const quiet = { ...options, against: undefined, key: undefined, listExternal: false, onProgress: undefined }
  const inspectOther = (view: InspectOptions) => inspect(paths, quiet, { ...view, shared })
  const notices: Notice[] = []
  let doubts: Map<string, Unknown> | undefined

  return async (links, graph) => {
    const open = links.filter((link) => isOpenToDoubt(link) && isWorthReview(link, graph))
    if (!doubts) {
      doubts = new Map()
      for (const [top, dead] of groupBy(open, ({ source }) => source.file.root.path)) {
        const ruling = await (await import('./review.js')).review({ top, dead, graph, inspect: inspectOther })
        for (const [link, doubt] of ruling.doubts) doubts.set(keyOf(link), doubt)
        if (options.since === undefined) notices.push(...ruling.notices)
      }
    }
    for (const link of open) link.verdict = doubts.get(keyOf(link)) ?? link.verdict
    return notices
  }
}
