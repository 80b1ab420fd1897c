// `--fix`: plan the mends, prove them in memory, write.
import { resolve } from 'node:path'
import { HpurlError, reasonOf } from '../../../base/error.js'
import { isFault, linkKey, type PageLink, targetOf, type Use } from '../../graph/link.js'
import { byPlace, type Inspection, type InspectOptions, inspect } from '../../inspect.js'
import type { SharedPages } from '../../pages.js'
import type { CheckOptions, Notice, Problem, Report } from '../../types.js'
import { isAtOrBelow, planned } from '../../workspace/overlay.js'
import { shownPath } from '../../workspace/paths.js'
import { repositoryOf } from '../../workspace/sources.js'
import { idOf, isGuessed } from '../headings.js'
import { patchOf } from '../patch.js'
import { Revision } from '../revision.js'
import { type Rewrite, stoppedError, writeAll } from '../write.js'
import { followRenames, type Mend } from './follow-renames.js'
import { followRewordings, withRewordings } from './follow-rewordings.js'
import { History } from './history.js'

/** A link may need its path mended before its fragment can be looked for. */
const ROUNDS = 2

export interface Fixing {
  paths: readonly string[]
  options: CheckOptions
  shared: SharedPages
  review: InspectOptions['review']
  /** The problems that may be mended. */
  select(inspection: Inspection): Promise<Problem[]>
}

type Outcome = Pick<Report, 'fixed' | 'diff' | 'unwritten'> & { inspection: Inspection; notices: Notice[] }

const placeOf = (file: string, { line, column }: Use | Problem): string => `${line}:${column}:${file}`

/** Each problem with the use that it reports. The file behind a symbolic link lies elsewhere, and is mended there. */
function usesOf(problems: Problem[], { graph }: Inspection): Map<Use, Problem> {
  const byPosition = new Map(problems.map((problem) => [placeOf(resolve(problem.file), problem), problem]))
  const uses = new Map<Use, Problem>()
  for (const use of graph.uses()) {
    const problem = byPosition.get(placeOf(use.source.file.path, use))
    if (problem?.link === use.link.href && !use.source.file.isLink) uses.set(use, problem)
  }
  return uses
}

class Fixer {
  readonly fixed: Problem[] = []
  readonly notices = new Map<string, Notice>()
  /** From the bytes on the disk to those after the last round. */
  readonly rewrites = new Map<string, Rewrite>()
  #history: History | 'none' | undefined

  constructor(readonly fixing: Fixing) {}

  inspect(view: InspectOptions, morePaths: string[] = []): Promise<Inspection> {
    const { paths, options, shared } = this.fixing
    const others = morePaths.filter((path) => !paths.some((given) => isAtOrBelow(path, resolve(given))))
    return inspect([...paths, ...others], { ...options, onProgress: undefined }, { shared, ...view })
  }

  /** The inspection after one round of mends, or nothing if there is none to make. */
  async round(now: Inspection): Promise<Inspection | undefined> {
    const problems = usesOf(await this.fixing.select(now), now)
    const revision = new Revision()
    const mends = await this.#plan([...problems.keys()], now, revision)
    for (const [use, mend] of mends) {
      const href = revision.relink(use, mend.href)
      if (href === undefined) mends.delete(use)
      else mends.set(use, { ...mend, href })
    }

    let rewrites = revision.rewrites()
    while (rewrites.length > 0) {
      const contents = [...this.rewrites.values(), ...rewrites].map(
        ({ path, after }) => [path, after] as const,
      )
      const after = await this.inspect({ storage: planned(undefined, contents), review: this.fixing.review })
      const spoiled = spoiledFiles(now, after, mends)
      if (!rewrites.some(({ path }) => spoiled.has(path))) {
        this.#accept(rewrites, mends, problems)
        return after
      }
      rewrites = rewrites.filter(({ path }) => !spoiled.has(path))
    }
    return undefined
  }

  /** What git proves goes before what a spelling suggests. Either must be seen to live. */
  async #plan(
    uses: Use[],
    now: Inspection,
    revision: Revision,
  ): Promise<Map<Use, Partial<Mend> & { href: string }>> {
    const proved = await this.#askGit(uses, now, revision)
    const proposals = uses.flatMap((use) => {
      const { verdict } = use.link
      const mend = proved.get(use)
      if (mend) return mend === 'gone' ? [] : { use, mend }
      const href = isFault(verdict) && verdict.isCertain ? verdict.suggestion : undefined
      return href ? { use, mend: { href } } : []
    })
    const links = await now.follow(
      proposals.map(({ use, mend }) => ({ href: mend.href, source: use.source, kind: use.link.kind })),
    )
    const lives = ({ link }: Use, next: PageLink): boolean => {
      const target = targetOf(next)
      if (target && idOf(next) !== idOf(link) && isGuessed(idOf(next), target, now.graph)) return false
      return next.verdict === 'found' || (!targetOf(link) && target !== undefined)
    }
    return new Map(
      proposals.flatMap(({ use, mend }, index) =>
        lives(use, links[index] as PageLink) ? [[use, mend] as const] : [],
      ),
    )
  }

  async #askGit(uses: Use[], now: Inspection, revision: Revision): Promise<Map<Use, Mend | 'gone'>> {
    const [first] = uses
    try {
      if (first) this.#history ??= History.around(first.source.file.root.path) ?? 'none'
      const history = this.#history
      if (typeof history !== 'object') return new Map()
      const inspectAt = (view: InspectOptions, morePaths: string[]) => this.inspect(view, morePaths)
      const lost = uses.filter(({ link }) => !targetOf(link))
      const { mends, isCutShort } = await followRenames(lost, { history, now, revision, inspectAt })
      if (isCutShort)
        this.#notice(
          'HISTORY_CUT_SHORT',
          'Not every old commit was asked. Check fewer files to go further back',
        )
      return new Map([
        ...(await withRewordings(mends, history, now)),
        ...followRewordings(uses, history, now.graph),
      ])
    } catch (error) {
      if (!(error instanceof HpurlError)) throw error
      this.#notice('HISTORY_NOT_READ', `Renames and reworded headings were not followed. ${reasonOf(error)}`)
      return new Map()
    }
  }

  #notice(code: string, message: string): void {
    this.notices.set(code, { code, message })
  }

  #accept(rewrites: Rewrite[], mends: Map<Use, Partial<Mend>>, problems: Map<Use, Problem>): void {
    for (const rewrite of rewrites)
      this.rewrites.set(rewrite.path, {
        ...rewrite,
        before: (this.rewrites.get(rewrite.path) ?? rewrite).before,
      })
    const edited = new Set(rewrites.map(({ path }) => path))
    for (const [use, { href, proof }] of mends) {
      const problem = problems.get(use) as Problem
      if (edited.has(use.source.file.path))
        this.fixed.push({ ...problem, suggestion: href as string, ...(proof && { proof }) })
    }
  }
}

/** The files in which the edits left a problem that was not there, and is not a mended path's old fragment. */
function spoiledFiles(before: Inspection, after: Inspection, mends: Map<Use, { href: string }>): Set<string> {
  const expected = new Set(before.report.problems.map(({ file, link }) => linkKey(resolve(file), link)))
  for (const [{ source }, { href }] of mends) expected.add(linkKey(source.file.path, href))
  const unexpected = after.report.problems.filter(
    ({ file, link }) => !expected.has(linkKey(resolve(file), link)),
  )
  return new Set(unexpected.map(({ file }) => resolve(file)))
}

/** Mends what is certain, and gives the inspection of the files as they are afterwards. */
export async function fix(first: Inspection, fixing: Fixing): Promise<Outcome> {
  const fixer = new Fixer(fixing)
  let inspection = first
  for (let round = 0; round < ROUNDS; round++) {
    const after = await fixer.round(inspection)
    if (!after) break
    inspection = after
  }
  const rewrites = [...fixer.rewrites.values()].sort((a, b) => (a.path < b.path ? -1 : 1))
  const outcome = { inspection, fixed: fixer.fixed.sort(byPlace), notices: [...fixer.notices.values()] }
  if (fixing.options.dryRun) {
    const changes = rewrites.map(({ path, ...content }) => ({ from: path, to: path, content }))
    return { ...outcome, diff: patchOf(changes, repositoryOf(process.cwd()) ?? process.cwd()) }
  }

  const written = await writeAll(rewrites)
  if (written.stoppedBy) throw stoppedError(written)
  if (written.failures.size === 0) return outcome
  const made = rewrites.filter(({ path }) => !written.failures.has(shownPath(path)))
  return {
    ...outcome,
    inspection: await fixer.inspect({
      review: fixing.review,
      storage: planned(
        undefined,
        made.map(({ path, after }) => [path, after]),
      ),
    }),
    fixed: outcome.fixed.filter(({ file }) => !written.failures.has(file)),
    unwritten: [...written.failures].map(([file, { message }]) => ({ file, message })),
  }
}
