import { resolve } from 'node:path'
import { siteUrl } from './graph/address.js'
import { Ledger } from './graph/ledger.js'
import type { Fault } from './graph/link.js'
import { Site } from './graph/site.js'
import { Projects } from './publishers/projects.js'
import { readAll, threadsFor } from './threads.js'
import type { CheckOptions, Problem, Report } from './types.js'
import type { Entry } from './workspace/entry.js'
import { type Ignored, ignoredBy } from './workspace/ignore.js'
import { shownPath } from './workspace/paths.js'
import { whyUnreadable } from './workspace/read.js'
import { type Given, type Source, selectSources } from './workspace/sources.js'

/** A report, and those of its problems that have exactly one right target. */
export interface Inspection {
  report: Report
  mendable: Problem[]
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
function tally(ledger: Ledger, ignored: Ignored, { report, mendable }: Inspection): void {
  const reportedOnce = new Set<string>()
  const isReported = ({ code, message }: Fault): boolean =>
    code !== 'BAD_DOCUMENT' || (!reportedOnce.has(message) && !!reportedOnce.add(message))

  for (const { source, links, places } of ledger.uses.sort((a, b) =>
    a.source.file.path < b.source.file.path ? -1 : 1,
  )) {
    let file: string | undefined
    for (const [index, { href, verdict }] of links.entries()) {
      if (verdict === 'unchecked') report.unchecked++
      if (typeof verdict !== 'object' || ignored.link(href) || !isReported(verdict)) continue
      file ??= shownPath(source.file.path)
      const { code, message, suggestion, isCertain } = verdict
      const [line, column] = [places[2 * index] as number, places[2 * index + 1] as number]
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
}

/** One pass over the files: find them, read them, follow their links. */
export async function inspect(paths: readonly string[], options: CheckOptions): Promise<Inspection> {
  const { against, cleanUrls, key, listExternal, onProgress } = options
  const ignored = ignoredBy(options.ignore)
  const published = against && resolve(against)
  const { sources, unlistable, folders } = selectSources(paths, {
    root: options.root && resolve(options.root),
    isLeftOut: (entry) => entry.path === published || ignored.file(entry),
  })
  const site = new Site(new Projects(options.flavor, new Set(folders.map(({ asSite }) => asSite.path))))
  const url = options.site === undefined ? undefined : siteUrl(options.site)
  const ledger = new Ledger(site, { url, cleanUrls, key, listExternal })
  const jobs = sources.map(({ file, syntax }) => site.jobFor(file, syntax))
  const report: Report = {
    files: 0,
    links: 0,
    unchecked: 0,
    flavors: [...new Set(jobs.flatMap(({ syntax, flavor }) => (syntax === 'markdown' ? flavor : [])))].sort(),
    problems: unlistable.map((folder) => unreadable(folder, whyUnreadable(folder.failure))),
  }

  let done = 0
  await readAll(jobs, threadsFor(jobs, options.jobs), (page, index) => {
    const source = sources[index] as Source
    site.remember(source.file, page)
    report.links += ledger.add(source, page)
    if (page.failure) report.problems.push(unreadable(source.file, page.failure))
    if (source.syntax !== 'data' || page.hrefs || page.failure || source.file.name.endsWith('.ipynb'))
      report.files++
    onProgress?.(++done, jobs.length)
  })
  await ledger.settle()

  const inspection: Inspection = { report, mendable: [] }
  tally(ledger, ignored, inspection)
  if (published) {
    const { findRemoved } = await import('./rules/removed.js')
    for (const problem of await findRemoved(published, folders[0] as Given, ledger, ignored))
      report.problems.push(problem)
  }
  report.problems.sort(byPlace)
  if (listExternal) report.external = [...ledger.external].filter((href) => !ignored.link(href)).sort()
  return inspection
}
