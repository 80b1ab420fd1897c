import { resolve } from 'node:path'
import type { LinkKind, Page } from './formats/page.js'
import { siteUrl } from './graph/address.js'
import { Graph } from './graph/graph.js'
import { isFault, type Link } from './graph/link.js'
import { readFile, readFiles, type SharedPages } from './pages.js'
import { configuredAt } from './publishers/projects.js'
import { Publishers } from './publishers/publishers.js'
import { Judge } from './rules/judge.js'
import { outsideLinks, signedLinks } from './rules/outside.js'
import type { CheckOptions, Problem, Report } from './types.js'
import { disk } from './workspace/disk.js'
import type { Entry } from './workspace/entry.js'
import { type Ignored, ignoredBy } from './workspace/ignore.js'
import { shownPath } from './workspace/paths.js'
import { whyUnreadable } from './workspace/read.js'
import { type Given, type Source, selectSources } from './workspace/sources.js'
import type { Storage } from './workspace/storage.js'

/** What to inspect, if not simply the disk. */
export interface View {
  storage?: Storage
  /** Whether the graph keeps sound links too, as a plan of edits needs. */
  keepsAll?: boolean
  /** Saves reading a file twice. It must not outlive a write to the disk. */
  shared?: SharedPages
}

export interface Inspection {
  report: Report
  /** The problems whose suggestion is certain. */
  mendable: Problem[]
  graph: Graph
  /** The files whose links were checked. */
  sources: Source[]
  /** What spellings would reach from their pages, each with its verdict. */
  follow(spellings: { href: string; source: Source; kind?: LinkKind }[]): Promise<Link[]>
}

const unreadable = ({ path }: Entry, reason: string): Problem => {
  const file = shownPath(path)
  return {
    file,
    line: 1,
    column: 1,
    link: '',
    code: 'BAD_DOCUMENT',
    message: `${file} cannot be read: ${reason}`,
  }
}

export const byPlace = (a: Problem, b: Problem): number =>
  a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1

/** Adds a problem for each use of a bad link. A target that cannot be read is one problem, at its first use. */
function tally(graph: Graph, ignored: Ignored, report: Report, mendable: Problem[]): void {
  const reportedOnce = new Set<string>()
  for (const { source, link, line, column } of graph.uses()) {
    const { href, verdict } = link
    if (typeof verdict !== 'object') continue
    if (!isFault(verdict)) report.unchecked++
    if (!isFault(verdict) || ignored.link(href) || reportedOnce.has(verdict.message)) continue
    const { code, message, suggestion, isCertain } = verdict
    if (code === 'BAD_DOCUMENT') reportedOnce.add(message)
    const file = shownPath(source.file.path)
    const problem: Problem = {
      file,
      line,
      column,
      link: href,
      code,
      message,
      ...(suggestion && { suggestion }),
    }
    report.problems.push(problem)
    if (suggestion && isCertain) mendable.push(problem)
  }
}

/** One pass over the files: find them, read them, follow their links. */
export async function inspect(
  paths: readonly string[],
  options: CheckOptions,
  { storage = disk, keepsAll, shared }: View = {},
): Promise<Inspection> {
  const { against, cleanUrls, flavor, key, listExternal, onProgress } = options
  const ignored = ignoredBy(options.ignore)
  const published = against && resolve(against)
  const selection = selectSources(paths, {
    storage,
    root: options.root && resolve(options.root),
    isLeftOut: (entry) => entry.path === published || ignored.file(entry),
    isProject: (folder) => configuredAt(folder) !== undefined,
  })
  const { unlistable, folders } = selection
  const url = options.site === undefined ? undefined : siteUrl(options.site)
  const routes =
    options.routes &&
    Object.fromEntries(Object.entries(options.routes).map(([start, folder]) => [start, resolve(folder)]))
  const given = new Set(folders.map(({ asSite }) => asSite.path))
  const publishers = new Publishers({ flavor, given, routes, url, cleanUrls })
  const graph = new Graph(publishers, {
    url,
    keeps: keepsAll ? 'all' : key || listExternal ? 'outside' : 'open',
  })
  await publishers.open(selection.sources.map(({ file }) => file))
  const sources = selection.sources.filter(({ file }) => !publishers.isTemplate(file))
  const readings = sources.map(({ file, syntax }) => ({ file, job: publishers.jobFor(file, syntax) }))
  const report: Report = {
    files: 0,
    links: 0,
    unchecked: 0,
    flavors: [
      ...new Set(readings.flatMap(({ job }) => (job.syntax === 'markdown' ? job.flavor : []))),
    ].sort(),
    problems: unlistable.map((folder) => unreadable(folder, whyUnreadable(folder.failure))),
  }

  async function read(file: Entry): Promise<Page> {
    if (!graph.pageOf(file)) await publishers.open([file])
    if (!graph.pageOf(file))
      graph.remember(file, await readFile({ file, job: publishers.jobFor(file) }, shared))
    return graph.pageOf(file) as Page
  }

  let done = 0
  const markdown = new Map<Source, Page>()
  await readFiles(readings, { threads: options.jobs, shared }, (page, index) => {
    const source = sources[index] as Source
    if (source.syntax === 'markdown') {
      markdown.set(source, page)
      graph.remember(source.file, page)
    } else report.links += graph.add(source, page)
    if (page.failure) report.problems.push(unreadable(source.file, page.failure))
    if (source.syntax !== 'data' || page.hrefs || page.failure || source.file.name.endsWith('.ipynb'))
      report.files++
    onProgress?.(++done, sources.length)
  })
  await publishers.study(markdown, read)
  for (const [source, page] of markdown) report.links += graph.add(source, page)
  for (const navigation of publishers.navigation()) report.links += graph.addNavigation(navigation)

  const judge = new Judge(graph, read)
  const links = graph.takeUnjudged()
  await judge.settle(links)
  if (key) await (await import('./rules/signatures.js')).verifyAll(signedLinks(links, graph), key)

  async function follow(spellings: Parameters<Inspection['follow']>[0]): Promise<Link[]> {
    const followed = spellings.map(({ href, source, kind }) => graph.resolve(href, source, kind))
    await judge.settle(followed)
    return followed
  }

  const mendable: Problem[] = []
  tally(graph, ignored, report, mendable)
  if (published) {
    const { findRemoved } = await import('./rules/removed.js')
    for (const problem of await findRemoved(published, folders[0] as Given, judge, ignored))
      report.problems.push(problem)
  }
  report.problems.sort(byPlace)
  if (listExternal) report.external = outsideLinks(links, graph).filter((href) => !ignored.link(href))
  const notices = publishers.notices()
  if (notices.length > 0) report.notices = notices
  return { report, mendable, graph, sources, follow }
}
