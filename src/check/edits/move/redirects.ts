// How the old address of a moved page can be kept alive, since other people's links point there.
import { dirname } from 'node:path'
import { syntaxOf } from '../../formats/page.js'
import type { Graph } from '../../graph/graph.js'
import { counted } from '../../wording.js'
import type { Entry } from '../../workspace/entry.js'
import { pathBetween, shownPath } from '../../workspace/paths.js'

/** A page that no site publishes has no address. */
export interface MovedPage {
  old: { address: string | undefined; file: string }
  now: { address: string | undefined; file: Entry }
}

function withoutGenerator({ old, now }: MovedPage): string {
  if (syntaxOf(now.file.name) !== 'html')
    return `Nothing redirects from a file of a repository. Leave a short ${shownPath(old.file)} that links to ${shownPath(now.file.path)}.`
  const way = encodeURI(pathBetween(dirname(old.file), now.file.path))
  return `Leave a page at ${shownPath(old.file)} with <meta http-equiv="refresh" content="0; url=${way}">.`
}

/** The advice is given for the first page whose address changes. `graph` is that of the tree after the move. */
export function redirectAdvice(pages: MovedPage[], { publishers }: Graph): string | undefined {
  const changed = pages.filter(({ old, now }) => now.address === undefined || now.address !== old.address)
  // A site's pages go before the parts and notes that lie among them.
  const published = changed.filter(({ old }) => old.address !== undefined)
  const [first, ...others] = published.length > 0 ? published : changed
  if (!first) return undefined
  const advice = publishers.of(first.now.file).redirectFor?.(first.old, first.now) ?? withoutGenerator(first)
  return others.length > 0 ? `${advice}\nDo the same for ${counted(others.length, 'more page')}.` : advice
}
