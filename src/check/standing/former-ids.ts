// A fragment that names a heading of an earlier version of its page was written for that heading, and for nothing that a build adds.
import { basename, dirname } from 'node:path'
import { HpurlError } from '../../base/error.js'
import { decode } from '../../documents/source/decode.js'
import { headingLettersOf, idOf } from '../edits/headings.js'
import type { Graph } from '../graph/graph.js'
import { type PageLink, targetOf } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import { stepsOfPage } from '../publishers/inferred/routes.js'
import { lettersOf } from '../words.js'
import { type Entry, entryAt } from '../workspace/entry.js'
import { findBlobs } from '../workspace/git.js'
import type { Version } from '../workspace/git-changes.js'

/** A heading lasts for many versions of its page, so some of them show nearly all. */
const MAX_VERSIONS = 24
/** The links to further pages stay in doubt. */
const MAX_PAGES = 200

/** The name that a page keeps when it is moved. An index has its folder's. */
const nameOf = (path: string): string =>
  stepsOfPage(`${basename(dirname(path))}/${basename(path)}`).at(-1) ?? ''

const someOf = (versions: Version[]): string[] =>
  versions.flatMap(({ blob }, at) => (at % Math.ceil(versions.length / MAX_VERSIONS) === 0 ? blob : []))

function headingsIn(bytes: Buffer, page: Entry, graph: Graph): string[] {
  try {
    return headingLettersOf(decode(bytes).text, page, graph)
  } catch (error) {
    // A version past the limits tells nothing.
    if (error instanceof HpurlError) return []
    throw error
  }
}

/** The links whose ids their pages once had, here or in another folder. */
export function withFormerIds(
  links: PageLink[],
  versions: Version[],
  { top, graph }: { top: string; graph: Graph },
): PageLink[] {
  if (links.length === 0) return []
  const byName = groupBy(versions, ({ path }) => nameOf(path))
  const byPage = [...groupBy(links, (link) => targetOf(link) as Entry)].slice(0, MAX_PAGES)
  const wanted = byPage.map(([page, toPage]) => {
    // A namesake that is still there may be a translation, whose ids a site can lend to the page.
    const own = (byName.get(nameOf(page.path)) ?? []).filter(
      ({ path }) => path === page.path || !entryAt(path, page.root),
    )
    const byPlace = groupBy(own, ({ path }) => path === page.path)
    return { page, toPage, blobs: [...byPlace.values()].flatMap(someOf) }
  })
  const contents = findBlobs(top, [...new Set(wanted.flatMap(({ blobs }) => blobs))])
  return wanted.flatMap(({ page, toPage, blobs }) => {
    const former = blobs
      .flatMap((blob) => contents.get(blob) ?? [])
      .flatMap((bytes) => headingsIn(bytes, page, graph))
    const known = new Set(former)
    return toPage.filter((link) => known.has(lettersOf(idOf(link))))
  })
}
