import { groupBy } from '../group-by.js'
import type { Problem, Report } from '../types.js'

/** A target that every page links to must not bury the others. */
const MAX_USES_SHOWN = 10

/** `toLocaleString` would spend 20 ms on loading its data. */
export const withCommas = (count: number): string => `${count}`.replace(/\B(?=(\d{3})+$)/g, ',')

const counted = (count: number, noun: string): string =>
  `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`

export const placeOf = ({ file, line, column }: Problem): string => `${file}:${line}:${column}`

/** The cause, with the link and what may have been meant. */
export const sentenceOf = ({ link, message, suggestion }: Problem): string =>
  `${link && `${link}: `}${message}${suggestion ? `. Did you mean ${suggestion}?` : ''}`

function groupLines(uses: Problem[]): string[] {
  const { code, message } = uses[0] as Problem
  const more = uses.length - MAX_USES_SHOWN
  return [
    `${code} ${message}${uses.length > 1 ? ` (${counted(uses.length, 'use')})` : ''}`,
    ...uses
      .slice(0, MAX_USES_SHOWN)
      .map((use) =>
        `  ${placeOf(use)}  ${use.link}${use.suggestion ? `  (did you mean ${use.suggestion}?)` : ''}`.trimEnd(),
      ),
    ...(more > 0 ? [`  and ${withCommas(more)} more; --format json lists them all`] : []),
    '',
  ]
}

export function summaryOf({ files, links, unchecked, flavors, problems, fixed }: Report): string {
  const notes = [
    ...(unchecked > 0 ? [`${withCommas(unchecked)} unchecked`] : []),
    ...(flavors.length > 0 ? [`flavor: ${flavors.join(', ')}`] : []),
  ]
  const checked = `${counted(links, 'link')} in ${counted(files, 'file')}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`
  return `${checked}: ${fixed ? `${withCommas(fixed.length)} fixed, ` : ''}${counted(problems.length, 'problem')}`
}

/** The uses of one bad target stand together, and a count comes last. */
export function text(report: Report): string[] {
  const fixed = (report.fixed ?? []).map(
    (use) => `Fixed ${placeOf(use)}  ${use.link} is now ${use.suggestion}`,
  )
  const groups = groupBy(report.problems, ({ message }) => message)
  return [
    ...fixed,
    ...(fixed.length > 0 ? [''] : []),
    ...[...groups.values()].flatMap(groupLines),
    summaryOf(report),
  ]
}
