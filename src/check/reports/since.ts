// Which of today's problems were problems at a commit already.
import { resolve } from 'node:path'
import { invalidOption } from '../../base/options.js'
import { TextFile } from '../edits/text-file.js'
import { isFault, linkKey, linksByKey, type PageLink } from '../graph/link.js'
import { groupBy } from '../group-by.js'
import { type Inspection, inspect } from '../inspect.js'
import type { SharedPages } from '../pages.js'
import type { CheckOptions, Notice, Problem } from '../types.js'
import { treeAt } from '../workspace/at-commit.js'
import { requireCommit } from '../workspace/git.js'
import { isAtOrBelow } from '../workspace/overlay.js'
import { shownPath } from '../workspace/paths.js'
import { readBytes } from '../workspace/read.js'
import { repositoryOf } from '../workspace/sources.js'
import { noLongerSound, soundIn } from './no-longer-sound.js'

export interface News {
  problems: Problem[]
  /** Links that today's files leave unchecked, and that the change has broken. */
  broken: Problem[]
  notices: Notice[]
}

/** A problem, in terms that outlast an edit. Paths are absolute, and those of today. */
interface Trace {
  problem: Problem
  file: string
  /** What the link reaches, or would, however it is spelled. */
  target: string
  lineText(): string
}

const linkOf = ({ file, problem }: Trace): string => linkKey(file, problem.link)

/** From the surest sign that two problems are the same one to the weakest. The last finds a line in another file. */
const LIKENESSES: ((trace: Trace) => string)[] = [
  ({ file, problem, lineText }) => `${file}\0${problem.link}\0${lineText()}`,
  linkOf,
  ({ file, target }) => `${file}\0${target}`,
  ({ file, problem, lineText }) => (problem.link ? `${problem.link}\0${lineText()}` : file),
]

function targetOf({ lookup, fragment, href }: PageLink, today: (path: string) => string): string {
  if ('entry' in lookup) return `${today(lookup.entry.path)}#${fragment}`
  return lookup.status === 'missing' ? `${resolve(lookup.folder.path, ...lookup.names)}#${fragment}` : href
}

function tracesOf({ report, graph }: Inspection, today = (path: string): string => path): Trace[] {
  const links = linksByKey(graph.uses(({ verdict }) => isFault(verdict)))

  return [...groupBy(report.problems, ({ file }) => file)].flatMap(([shown, problems]) => {
    const path = resolve(shown)
    let text: TextFile | undefined
    return problems.map((problem) => {
      const link = links.get(linkKey(path, problem.link))
      function lineText(): string {
        if (!link) return ''
        text ??= new TextFile(path, readBytes(link.source.file))
        return text.excerptAt(problem)
      }
      return { problem, file: today(path), target: link ? targetOf(link, today) : problem.link, lineText }
    })
  })
}

/** Each old problem accounts for one of today's. */
function withoutOld(now: Trace[], old: Trace[]): Trace[] {
  for (const likeness of LIKENESSES) {
    if (now.length === 0 || old.length === 0) break
    const unmatched = groupBy(old, likeness)
    now = now.filter((trace) => !unmatched.get(likeness(trace))?.pop())
    old = [...unmatched.values()].flat()
  }
  return now
}

/** A file that is as it was, and has as many bad links as it had, needs no closer look. */
function withoutUnchanged(now: Trace[], old: Trace[]): [Trace[], Trace[]] {
  const [today, before] = [groupBy(now, linkOf), groupBy(old, linkOf)]
  const differs = (trace: Trace): boolean =>
    today.get(linkOf(trace))?.length !== before.get(linkOf(trace))?.length
  return [now.filter(differs), old.filter(differs)]
}

/**
 * Refuses a commit that git cannot give, and otherwise returns what picks the new problems of an inspection. The old
 * tree is inspected only if there is a link that is not sound.
 */
export function newSince(
  ref: string,
  paths: readonly string[],
  options: CheckOptions,
  shared: SharedPages,
): (now: Inspection) => Promise<News> {
  const [top, ...others] = new Set(paths.map((path) => repositoryOf(resolve(path))))
  if (!top || others.length > 0)
    invalidOption(
      `--since needs one git repository that holds ${paths.join(' and ')}. Without git, keep the old faults in a file with --baseline`,
    )
  const commit = requireCommit(top, ref)

  return async (now) => {
    const { problems, uncheckedLinks } = now.report
    if (problems.length + uncheckedLinks.length === 0) return { problems, broken: [], notices: [] }
    const { storage, renames, today, changed } = treeAt(top, commit)
    const given = paths.map((path) => resolve(path))
    const isGiven = (path: string): boolean => given.some((start) => isAtOrBelow(path, start))
    const movedIn = [...renames].flatMap(([old, path]) => (isGiven(path) && !isGiven(old) ? old : []))
    const faulty = new Set([...problems, ...uncheckedLinks].map(({ file }) => resolve(file)))
    const old = await inspect(
      [...paths, ...movedIn.map(shownPath)],
      { ...options, against: undefined, listExternal: false, onProgress: undefined },
      { storage, shared, checks: ({ path }) => faulty.has(path) || changed.has(path) },
    )
    const [present, before] = withoutUnchanged(tracesOf(now), tracesOf(old, today))
    const sound = soundIn(old, today)
    // No old problem accounts for a link that was sound, though a deleted file had the same line.
    const wasSound = (trace: Trace): boolean => sound.has(linkOf(trace))
    const fresh = new Set(
      withoutOld(
        present.filter((trace) => !wasSound(trace)),
        before,
      ),
    )
    return {
      problems: present.filter((trace) => wasSound(trace) || fresh.has(trace)).map(({ problem }) => problem),
      ...noLongerSound(now, old, { renames, changed, today, sound }),
    }
  }
}
