import { resolve } from 'node:path'
import { invalidOption } from '../base/options.js'
import { type LinkKind, markupOf, type Page } from './formats/page.js'
import { siteUrl } from './graph/address.js'
import { Graph } from './graph/graph.js'
import type { PageLink } from './graph/link.js'
import { type FileJob, readFile, readFiles, type SharedPages } from './pages.js'
import { configuredAt } from './publishers/projects.js'
import { Publishers } from './publishers/publishers.js'
import { Judge } from './rules/judge.js'
import { likelyCause } from './rules/likely-cause.js'
import { doubtOtherIdRules } from './rules/other-id-rule.js'
import { outsideLinks, signedLinks } from './rules/outside.js'
import { tally, unreadable } from './rules/tally.js'
import { confirmSlips } from './rules/vocabulary.js'
import type { CheckOptions, Notice, Problem, Report } from './types.js'
import { disk } from './workspace/disk.js'
import type { Entry } from './workspace/entry.js'
import { ignoredBy } from './workspace/ignore.js'
import { noticesOfIgnored, noticesOfOtherTypes, noticesOfSelection } from './workspace/notices.js'
import { whyUnreadable } from './workspace/read.js'
import { type Given, isFolder, type Selection, type SourceFile, selectSources } from './workspace/sources.js'
import type { Storage } from './workspace/storage.js'

/** What to inspect, if not simply the disk. */
export interface InspectOptions {
  storage?: Storage
  /** Whether the graph keeps sound links too, as a plan of edits needs. */
  keepsAll?: boolean
  /** Saves reading a file twice. It must not outlive a write to the disk. */
  shared?: SharedPages | undefined
  /** The files whose links are followed, if not all. The others are still read and studied. */
  checks?: (file: Entry) => boolean
  /** Links are resolved and kept, but judged only when `settle` is asked. The report then names none. */
  defersVerdicts?: boolean
  /** May change verdicts before they are counted. */
  review?: ((links: PageLink[], graph: Graph) => Promise<Notice[]>) | undefined
}

export interface Inspection {
  report: Report
  graph: Graph
  /** The files whose links were checked. */
  sources: SourceFile[]
  /** Gives links of the graph their verdicts. */
  settle(links: PageLink[]): Promise<void>
  /** What spellings would reach from their pages, each with its verdict. */
  follow(spellings: { href: string; source: SourceFile; kind?: LinkKind }[]): Promise<PageLink[]>
}

/** A graph, and what was learnt in reading its files. */
interface Survey extends Pick<Report, 'files' | 'links' | 'problems'> {
  graph: Graph
  /** The files that are not quite what their names say. */
  ofOtherType: Entry[]
  read(file: Entry): Promise<Page>
}

export const byPlace = (a: Problem, b: Problem): number =>
  a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1

/** Each start of an address, with `/` at both ends, and the absolute path of its folder. */
function routesOf({ routes }: CheckOptions): Record<string, string> | undefined {
  if (routes === undefined) return undefined
  if (!(routes instanceof Object) || Array.isArray(routes))
    invalidOption('routes must be like { "/docs/": "content/docs/" }')
  const pairs = Object.entries(routes).map(([start, folder]) => {
    if (!start.startsWith('/')) invalidOption(`The route "${start}" must start with /`)
    if (typeof folder !== 'string' || !isFolder(folder, `to serve ${start} from`))
      invalidOption(`The route "${start}" must lead to a folder`)
    return [start.replace(/\/?$/, '/'), resolve(folder)]
  })
  return Object.fromEntries(pairs)
}

async function publishersOf(
  { folders, sources }: Selection,
  options: CheckOptions,
  url: URL | undefined,
): Promise<Publishers> {
  const { flavor, cleanUrls, since } = options
  const given = new Set(folders.map(({ asSite }) => asSite.path))
  const routes = routesOf(options)
  const publishers = new Publishers({ flavor, given, routes, url, cleanUrls, since })
  await publishers.open(sources.map(({ file }) => file))
  return publishers
}

/** Reads the files into a graph. Markdown waits until all of it is read, since its publisher may need the whole. */
async function survey(
  graph: Graph,
  readings: (FileJob & { source: SourceFile })[],
  { jobs: threads, onProgress }: CheckOptions,
  { shared, checks }: InspectOptions,
): Promise<Survey> {
  const { publishers } = graph
  const result: Survey = { graph, files: 0, links: 0, problems: [], ofOtherType: [], read }
  const markdown = new Map<SourceFile, Page>()
  let done = 0

  async function read(file: Entry): Promise<Page> {
    if (!graph.pageOf(file)) {
      await publishers.open([file])
      graph.remember(file, await readFile({ file, job: publishers.jobFor(file) }, shared))
    }
    return graph.pageOf(file) as Page
  }

  function add(source: SourceFile, page: Page): void {
    result.links += graph.add(
      source,
      checks?.(source.file) === false ? { ...page, hrefs: '', ownLinks: 0 } : page,
    )
  }

  await readFiles(readings, { threads, shared }, (page, index) => {
    const { source, file } = readings[index] as (typeof readings)[number]
    if (source.syntax === 'markdown') {
      markdown.set(source, page)
      graph.remember(file, page)
    } else add(source, page)
    if (page.isOtherType) result.ofOtherType.push(file)
    if (page.failure) result.problems.push(unreadable(file, page.failure))
    if (source.syntax !== 'data' || page.hrefs || page.failure || file.name.endsWith('.ipynb')) result.files++
    onProgress?.(++done, readings.length)
  })
  await publishers.study(markdown)
  for (const [source, page] of markdown) add(source, page)
  for (const navigation of publishers.navigation()) result.links += graph.addNavigation(navigation)
  return result
}

/** One pass over the files: find them, read them, follow their links. */
export async function inspect(
  paths: readonly string[],
  options: CheckOptions,
  view: InspectOptions = {},
): Promise<Inspection> {
  const { against, key, listExternal } = options
  const ignored = ignoredBy(options)
  const published = against && resolve(against)
  const url = options.site === undefined ? undefined : siteUrl(options.site)
  const selection = selectSources(paths, {
    storage: view.storage ?? disk,
    root: options.root && resolve(options.root),
    isLeftOut: (entry) => entry.path === published || ignored.file(entry),
    isProject: (folder) => configuredAt(folder) !== undefined,
  })
  const publishers = await publishersOf(selection, options, url)
  const sources = selection.sources.filter(({ file }) => !publishers.isTemplate(file))
  const readings = sources.map((source) => ({
    source,
    file: source.file,
    job: {
      ...publishers.jobFor(source.file, source.syntax),
      countsOwnLinks: !view.keepsAll && markupOf(source.syntax) !== undefined,
    },
  }))

  const keeps = view.keepsAll ? 'all' : key || listExternal ? 'outside' : 'open'
  let surveyed = await survey(new Graph(publishers, { url, keeps }), readings, options, view)
  // The graph has let go of the links that seemed sound, so a circle of redirects, which is rare, takes a second pass.
  const circling = surveyed.graph.circles()
  if (circling.size > 0)
    surveyed = await survey(
      new Graph(await publishersOf(selection, options, url), { url, keeps, circling }),
      readings,
      options,
      view,
    )
  const { graph, read } = surveyed

  const judge = new Judge(graph, read)
  const links = view.defersVerdicts ? [] : graph.takeUnjudged()
  await judge.settle(links)
  doubtOtherIdRules(links, graph)
  const ofReview = (await view.review?.(links, graph)) ?? []
  if (key) await (await import('./rules/signatures.js')).verifyAll(signedLinks(links, graph), key)
  // It reads every file again, and only a fix needs to be certain.
  if (options.fix) confirmSlips(links, sources)

  const { problems, unchecked, notices, texts } = tally(
    view.defersVerdicts ? [] : graph.uses(({ verdict }) => verdict !== 'found'),
    ignored,
    selection,
  )
  const unlistable = selection.unlistable.map((folder) => unreadable(folder, whyUnreadable(folder.failure)))
  const removed = published
    ? await (await import('./rules/removed.js')).findRemoved(
        published,
        selection.folders[0] as Given,
        judge,
        ignored,
      )
    : []
  const report: Report = {
    files: surveyed.files,
    links: surveyed.links - texts,
    unchecked: unchecked.length,
    flavors: [
      ...new Set(readings.flatMap(({ job }) => (job.syntax === 'markdown' ? job.flavor : []))),
    ].sort(),
    problems: problems.concat(unlistable, surveyed.problems, removed).sort(byPlace),
    notices: [
      ...noticesOfSelection(selection),
      ...noticesOfOtherTypes(surveyed.ofOtherType),
      ...graph.publishers.notices(),
      ...noticesOfIgnored(ignored),
      ...notices,
      ...ofReview,
      ...likelyCause(links, graph, { problems: problems.length, links: surveyed.links }),
    ],
    uncheckedLinks: unchecked,
  }
  if (listExternal) report.external = outsideLinks(links, graph).filter((href) => !ignored.link(href))

  async function follow(spellings: Parameters<Inspection['follow']>[0]): Promise<PageLink[]> {
    const followed = spellings.map(({ href, source, kind }) => graph.resolve(href, source, kind))
    await judge.settle(followed)
    return followed
  }
  return { report, graph, sources, follow, settle: (some) => judge.settle(some) }
}
