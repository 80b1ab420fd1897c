import { invalidOption } from '../../base/options.js'
import { type Syntax, syntaxOf, unpack } from '../formats/page.js'
import { isFault, type PageLink } from '../graph/link.js'
import { readAll, threadsFor } from '../threads.js'
import type { Problem } from '../types.js'
import { Entry } from '../workspace/entry.js'
import type { Ignored } from '../workspace/ignore.js'
import { extensionOf, shownPath } from '../workspace/paths.js'
import type { Given, SourceFile } from '../workspace/sources.js'
import { walk } from '../workspace/walk.js'
import type { Judge } from './judge.js'
import { escapedLike } from './nearest.js'

/** What other people link to, besides pages. Scripts, styles and pictures get new names with every build. */
const DOWNLOAD = /\.(pdf|epub|csv|tsv|txt|ics|zip|tgz|tar\.\w+|docx?|xlsx?|pptx?|od[tsp]|ipynb)$/i
/** Ids that a generator counts out or makes at random. They change with every edit, and nobody links to them. */
const GENERATED_ID =
  /^(__\w|:|[_«][Rr]_?\w*[_»]$|radix-|headlessui-|(user-content-)?(fn|fnref|fr|footnote|footnote-reference|footnote-ref)\d*[-:]|(id[mp]?|AEN|L|cb|fn|fnref|line|index|tab|tab-panel|panel|tabs?et|mermaid|hl|sd-tab-item|toctree-checkbox|ftn\.id)[-_]?\d[\d._:-]*$|\d+$)/

const isPage = ({ name, kind }: Entry): boolean =>
  kind === 'file' &&
  extensionOf(name) !== '.svg' &&
  ['html', 'xml', 'markdown'].includes(syntaxOf(name) ?? '')

/** A page that stands for the rest of the web, in the folder that an old page's successor is looked for in. */
function visitorFor(old: Entry, { asSite, inProject }: Given): SourceFile {
  const top = syntaxOf(old.name) === 'markdown' ? inProject : asSite
  return { file: new Entry('', '', top, 'file'), syntax: 'html', top }
}

function removed(file: Entry, { href, verdict }: PageLink, message: string): Problem[] {
  if (!isFault(verdict) || verdict.code === 'BAD_DOCUMENT') return []
  const { suggestion } = verdict
  const place = { file: shownPath(file.path), line: 1, column: 1 }
  return [{ ...place, link: href, code: 'TARGET_REMOVED', message, ...(suggestion && { suggestion }) }]
}

/**
 * The pages and anchors of a published site that the new one lacks. Each is followed as a link into the new site,
 * so a redirect keeps a page, and its anchors if they moved with it.
 */
export async function findRemoved(
  published: string,
  folder: Given,
  judge: Judge,
  ignored: Ignored,
): Promise<Problem[]> {
  const { graph } = judge
  const anchors: { file: Entry; link: PageLink; name: string }[] = []
  const oldRoot = new Entry(published)
  const problems: Problem[] = []
  const kept: { old: Entry; file: Entry; href: string; visitor: SourceFile }[] = []
  const oldFiles = walk(oldRoot, ignored.file).filter((file) => isPage(file) || DOWNLOAD.test(file.name))
  // A download that failed must not pass for a site that lost nothing.
  if (!oldFiles.some(isPage)) invalidOption(`The published site, ${published}, has no page to compare with`)
  for (const old of oldFiles) {
    const path = old.pathFrom(oldRoot)
    const href = path.replace(/[^/]+/g, (name) => escapedLike('', name).replaceAll(':', '%3A'))
    const visitor = visitorFor(old, folder)
    const file = visitor.top.at(path)
    if (!file) anchors.push({ file: old, link: graph.resolve(href, visitor), name: path })
    else if (isPage(old)) kept.push({ old, file, href, visitor })
  }

  await graph.publishers.open(kept.map(({ file }) => file))
  const jobs = kept.map(({ old, file }) => ({
    ...graph.publishers.jobFor(file, syntaxOf(old.name) as Syntax),
    path: old.path,
  }))
  await readAll(jobs, threadsFor(jobs), (page, index) => {
    const { old, file, href, visitor } = kept[index] as (typeof kept)[number]
    const current = new Set(unpack(graph.pageOf(file)?.ids ?? ''))
    for (const id of new Set(unpack(page.ids)))
      if (id && !current.has(id) && !GENERATED_ID.test(id))
        anchors.push({
          file,
          name: `${old.pathFrom(oldRoot)}#${id}`,
          link: graph.resolve(`${href}#${escapedLike('', id)}`, visitor),
        })
  })
  await judge.settle(anchors.map(({ link }) => link))
  for (const { file, link, name } of anchors)
    problems.push(...removed(file, link, `${name} was published, and is gone`))
  return problems.filter(({ link }) => !ignored.link(link))
}
