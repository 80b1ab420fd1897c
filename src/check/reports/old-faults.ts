// Leaves the old faults out of a report: those of `--since`, and those of `--baseline`.
import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { byPlace, type Inspection } from '../inspect.js'
import type { SharedPages } from '../pages.js'
import type { CheckOptions, Notice, Problem, Report } from '../types.js'
import { counted } from '../wording.js'
import { isAtOrBelow } from '../workspace/overlay.js'
import { shownPath } from '../workspace/paths.js'
import { baselineText, compareWithBaseline, faultsOf, type KnownFault, readBaseline } from './baseline.js'
import type { News } from './since.js'
import { placeOf } from './text.js'

export interface OldFaults {
  /** The problems that are new. */
  newIn(inspection: Inspection): Promise<Problem[]>
  /** The report without the old faults. With `updateBaseline`, this writes the baseline. */
  reportOf(inspection: Inspection): Promise<Report>
}

const usesOf = (faults: KnownFault[]): number => faults.reduce((sum, { count }) => sum + count, 0)

const unusedNotice = ({ file, link, code, count }: KnownFault, isDropped: boolean): Notice => ({
  code: 'UNUSED_BASELINE_ENTRY',
  message: `${file}: ${link} (${code}): ${count === 1 ? 'one use in the baseline is' : `${count} uses in the baseline are`} no longer needed${isDropped ? '' : '. Run with --update-baseline'}`,
})

async function writeBaseline(path: string, faults: KnownFault[]): Promise<void> {
  const text = baselineText(faults, path)
  if (existsSync(path) && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === text) return
  await (await import('../workspace/replace-file.js')).replaceFile(shownPath(path), text)
}

/** Refuses a baseline or a commit that cannot be read, before any file is checked. */
export async function oldFaultsFor(
  paths: readonly string[],
  options: CheckOptions,
  shared: SharedPages,
): Promise<OldFaults> {
  const { since, updateBaseline = false, dryRun } = options
  const baseline = options.baseline === undefined ? undefined : resolve(options.baseline)
  const listed = baseline && (!updateBaseline || existsSync(baseline)) ? readBaseline(baseline) : []
  const newSince =
    since === undefined ? undefined : (await import('./since.js')).newSince(since, paths, options, shared)

  async function newsOf(inspection: Inspection): Promise<News> {
    const { problems } = inspection.report
    const { fresh } = compareWithBaseline(problems, listed)
    if (!newSince) return { problems: fresh, broken: [], notices: [] }
    // Each of the two takes some uses of a link for the old ones. The commit knows better which.
    const { problems: recent, ...ofChange } = await newSince(inspection)
    const listedToo = new Set(compareWithBaseline(recent, faultsOf(fresh)).fresh)
    return { problems: recent.filter((problem) => !listedToo.has(problem)), ...ofChange }
  }

  async function reportOf(inspection: Inspection): Promise<Report> {
    const { report } = inspection
    // A run over some of the files says nothing of the others, unless they are gone.
    const reported = new Set(report.problems.map(({ file }) => file))
    const given = paths.map((path) => resolve(path))
    const isJudged = ({ file }: KnownFault): boolean =>
      reported.has(file) || !existsSync(file) || given.some((path) => isAtOrBelow(resolve(file), path))
    const { fresh, unused } = compareWithBaseline(report.problems, listed.filter(isJudged))
    const isUpdated = updateBaseline && !dryRun
    const notices = [...report.notices, ...unused.map((fault) => unusedNotice(fault, isUpdated))]
    if (baseline && isUpdated) {
      const faults = [...listed.filter((fault) => !isJudged(fault)), ...faultsOf(report.problems)]
      await writeBaseline(baseline, faults)
      const message = `${shownPath(baseline)} holds ${counted(usesOf(faults), 'old fault')}: ${fresh.length} added, ${usesOf(unused)} dropped`
      notices.push({ code: 'BASELINE_UPDATED', message })
    }
    const {
      problems,
      broken,
      notices: ofChange,
    } = isUpdated ? { problems: [], broken: [], notices: [] } : await newsOf(inspection)
    const known = report.problems.length - problems.length
    const places = new Set(broken.map(placeOf))
    const uncheckedLinks = report.uncheckedLinks.filter((link) => !places.has(placeOf(link)))
    return {
      ...report,
      problems: problems.concat(broken).sort(byPlace),
      known,
      unchecked: uncheckedLinks.length,
      uncheckedLinks,
      notices: [...notices, ...ofChange],
    }
  }

  async function newIn(inspection: Inspection): Promise<Problem[]> {
    const { problems, broken } = await newsOf(inspection)
    return problems.concat(broken)
  }

  return { newIn, reportOf }
}
