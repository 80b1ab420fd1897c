import { groupBy } from '../group-by.js'
import type { Problem, Report, UncheckedLink } from '../types.js'
import { counted, withCommas } from '../wording.js'

/** A target that every page links to must not bury the others. */
const MAX_USES_SHOWN = 10
const MAX_REASONS_SHOWN = 5

export interface ReportOptions {
  /** Whether to name each unchecked link, and not only count them. */
  listUnchecked?: boolean | undefined
}

export const placeOf = ({ file, line, column }: Problem | UncheckedLink): string =>
  `${file}:${line}:${column}`

/** The cause, with the link and what may have been meant. */
export const sentenceOf = ({ link, message, suggestion }: Problem): string =>
  `${link && `${link}: `}${message}${suggestion ? `. Did you mean ${suggestion}?` : ''}`

/** A CI runner takes a line for a command if it starts with `::`, even after spaces, or holds `##[` or `##vso[`. */
export const asPlainLine = (line: string): string =>
  line.replace(/^(\s*)::/, '$1./::').replace(/##(vso)?\[/g, '##$1%5B')

function* problemLines(uses: Problem[]): Generator<string> {
  const { code, message } = uses[0] as Problem
  const more = uses.length - MAX_USES_SHOWN
  yield `${code} ${message}${uses.length > 1 ? ` (${counted(uses.length, 'use')})` : ''}`
  for (const use of uses.slice(0, MAX_USES_SHOWN))
    yield `  ${placeOf(use)}  ${use.link}${use.suggestion ? `  (did you mean ${use.suggestion}?)` : ''}`.trimEnd()
  if (more > 0) yield `  and ${withCommas(more)} more; --format json lists them all`
  yield ''
}

/** The unchecked links by their reason, the most common first. */
export function* uncheckedLines(links: UncheckedLink[], { listUnchecked }: ReportOptions): Generator<string> {
  const groups = [...groupBy(links, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length)
  for (const [reason, uses] of listUnchecked ? groups : groups.slice(0, MAX_REASONS_SHOWN)) {
    yield `UNCHECKED ${reason} (${counted(uses.length, 'link')})`
    if (listUnchecked) for (const use of uses) yield `  ${placeOf(use)}  ${use.link}`
  }
  if (groups.length > 0 && !listUnchecked) yield '  --list-unchecked names every unchecked link'
}

export function summaryOf({
  files,
  links,
  unchecked,
  flavors,
  problems,
  fixed,
  diff,
  known,
}: Report): string {
  const notes = [
    ...(unchecked > 0 ? [`${withCommas(unchecked)} unchecked`] : []),
    ...(flavors.length > 0 ? [`flavor: ${flavors.join(', ')}`] : []),
  ]
  const checked = `${counted(links, 'link')} in ${counted(files, 'file')}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`
  const counts = [
    ...(fixed ? [`${withCommas(fixed.length)} ${diff === undefined ? 'fixed' : 'to fix'}`] : []),
    counted(problems.length, known === undefined ? 'problem' : 'new problem'),
    ...(known ? [`${withCommas(known)} old`] : []),
  ]
  return `${checked}: ${counts.join(', ')}`
}

function* linesOf(report: Report, options: ReportOptions): Generator<string> {
  const { fixed = [], problems, notices, uncheckedLinks } = report
  const [done, becomes] = report.diff === undefined ? ['Fixed', 'is now'] : ['Would fix', 'becomes']
  for (const use of fixed)
    yield `${done} ${placeOf(use)}  ${use.link} ${becomes} ${use.suggestion}${use.proof ? `  (${use.proof})` : ''}`
  if (fixed.length > 0) yield ''
  for (const uses of groupBy(problems, ({ message }) => message).values()) yield* problemLines(uses)
  yield* uncheckedLines(uncheckedLinks, options)
  for (const { code, message } of notices) yield `NOTICE ${code} ${message}`
  if (notices.length + uncheckedLinks.length > 0) yield ''
  yield summaryOf(report)
}

/** The uses of one bad target stand together. Then comes what is not known, and last a count. */
export function* text(report: Report, options: ReportOptions = {}): Generator<string> {
  for (const line of linesOf(report, options)) yield asPlainLine(line)
}
