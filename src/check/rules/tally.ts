import { isFault, type PageLink, type Use } from '../graph/link.js'
import type { Notice, Problem, UncheckedLink } from '../types.js'
import { counted, listed } from '../wording.js'
import type { Entry } from '../workspace/entry.js'
import { foldName } from '../workspace/entry.js'
import type { Ignored } from '../workspace/ignore.js'
import { stepsOf } from '../workspace/lookup.js'
import { shownPath, withoutExtension } from '../workspace/paths.js'
import type { Selection } from '../workspace/sources.js'

export interface Tally {
  problems: Problem[]
  unchecked: UncheckedLink[]
  notices: Notice[]
  /** How many of the uses turned out to be text, and no link. */
  texts: number
}

export function unreadable({ path }: Entry, reason: string): Problem {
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

/** The names by which a link may end that led to one of these files: its own, or for an index its folder's. */
function endingsOf(paths: string[]): Set<string> {
  const names = paths.flatMap((path) => {
    const [name = '', folder = ''] = path.split(/[\\/]/).reverse()
    return /^(_?index|readme)\./i.test(name) ? [name, folder] : [name]
  })
  return new Set(names.map((name) => foldName(withoutExtension(name))))
}

/** Turns each use of a link that is not sound into a problem, an unchecked link or a notice. */
export function tally(uses: Iterable<Use>, ignored: Ignored, { isBystander, deleted }: Selection): Tally {
  const result: Tally = { problems: [], unchecked: [], notices: [], texts: 0 }
  const endings = endingsOf(deleted)
  const ledToDeleted = ({ path }: PageLink): boolean =>
    endings.has(foldName(withoutExtension(stepsOf(path).names.at(-1) ?? '')))
  const unreadableTargets = new Set<string>()
  const unusedDefinitions: string[] = []
  let unsearched = 0
  let shown = { entry: undefined as Entry | undefined, file: '', isAsked: true }

  for (const { source, link, line, column } of uses) {
    const { href, kind, verdict } = link
    if (verdict === 'text') result.texts++
    if (typeof verdict !== 'object') continue
    if (shown.entry !== source.file)
      shown = { entry: source.file, file: shownPath(source.file.path), isAsked: !isBystander(source.file) }
    const { file, isAsked } = shown
    if ((!isAsked && !ledToDeleted(link)) || ignored.link(href)) continue
    if (kind === 'unused-definition') {
      if (isFault(verdict)) unusedDefinitions.push(`${file}:${line} ${href}`)
    } else if (!isFault(verdict))
      result.unchecked.push({ file, line, column, link: href, reason: verdict.reason })
    else if (!unreadableTargets.has(verdict.message)) {
      const { code, message, suggestion } = verdict
      // A target that cannot be read is one problem, at its first use.
      if (code === 'BAD_DOCUMENT') unreadableTargets.add(message)
      const problem: Problem = { file, line, column, link: href, code, message }
      if (suggestion) problem.suggestion = suggestion
      if (verdict.isUnsearched) unsearched++
      result.problems.push(problem)
    }
  }

  if (unusedDefinitions.length > 0)
    result.notices.push({
      code: 'UNUSED_DEFINITION',
      message: `Nothing uses ${counted(unusedDefinitions.length, 'dead definition')}: ${listed(unusedDefinitions)}`,
    })
  if (unsearched > 0)
    result.notices.push({
      code: 'SUGGESTIONS_STOPPED',
      message: `No suggestion was looked for in ${counted(unsearched, 'problem')}, as there are too many. Mend some, and run again`,
    })
  return result
}
