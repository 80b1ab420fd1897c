// A check that also mends links, or leaves out the old faults. A plain check loads none of this.
import { invalidOption } from '../base/options.js'
import { inspect } from './inspect.js'
import type { SharedPages } from './pages.js'
import { oldFaultsFor } from './reports/old-faults.js'
import { reviewerFor } from './standing/reviewer.js'
import type { CheckOptions, Report } from './types.js'

export async function checkWithUpkeep(paths: readonly string[], options: CheckOptions): Promise<Report> {
  const { fix, dryRun, since, baseline, updateBaseline } = options
  if (dryRun && !fix) invalidOption('--dry-run shows what --fix would change, so it needs --fix')
  if (updateBaseline && baseline === undefined) invalidOption('--update-baseline needs --baseline FILE')
  for (const [name, value] of Object.entries({ since, baseline }))
    if (value !== undefined && (typeof value !== 'string' || value === ''))
      invalidOption(`--${name} needs a name`)

  const shared: SharedPages = new Map()
  const old = since || baseline ? await oldFaultsFor(paths, options, shared) : undefined
  const kept = fix || since ? shared : undefined
  // A baseline has to fit every clone, however much history that has.
  const review = baseline === undefined ? reviewerFor(paths, options, kept) : undefined
  const first = await inspect(paths, options, { shared: kept, review })
  if (!fix) return old ? old.reportOf(first) : first.report

  // With `since`, as in a hook, only the change's own faults are mended. A baseline alone holds nothing back.
  const { inspection, notices, ...mends } = await (await import('./edits/fix/fix.js')).fix(first, {
    paths,
    options,
    shared,
    review,
    select: async (now) => (since && old ? old.newIn(now) : now.report.problems),
  })
  // What was read before the files were rewritten no longer holds.
  shared.clear()
  const report = old ? await old.reportOf(inspection) : inspection.report
  return { ...report, ...mends, notices: [...report.notices, ...notices] }
}
