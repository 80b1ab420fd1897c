import type { MoveReport } from '../edits/move/move.js'
import type { Doubt } from '../edits/move/plan.js'
import { counted } from '../wording.js'
import { asPlainLine } from './text.js'

/** A generator's tag may be wrapped over several lines. */
const unwrapped = (link: string): string => link.replace(/\r?\n[ \t]*/g, ' ')

const doubtLine = ({ file, line, column, link, reason, suggestion }: Doubt): string =>
  `  ${file}:${line}:${column}  ${link && `${unwrapped(link)}  `}${reason}${suggestion ? ` (perhaps ${unwrapped(suggestion)})` : ''}`

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines, ''] : [])

function summaryOf({ from, to, outcome, rewritten, unsure, lost, diff }: MoveReport): string {
  if (outcome === 'refused')
    return `Nothing was changed: the move would break ${counted(lost.length, 'link')}. Change or remove ${lost.length === 1 ? 'it' : 'them'} first`
  const files = new Set(rewritten.map(({ file }) => file))
  if (outcome === 'made' && rewritten.length + unsure.length === 0)
    return `Nothing was changed: there is no ${from}, and no link leads to it`
  const isPlan = diff !== undefined
  const what =
    outcome === 'made' ? `${from} is ${to} already` : `${isPlan ? 'Would move' : 'Moved'} ${from} to ${to}`
  const links = `${counted(rewritten.length, 'link')} in ${counted(files.size, 'file')} ${isPlan ? 'to rewrite' : 'rewritten'}`
  return `${what}: ${links}${unsure.length > 0 ? `, ${unsure.length} to look at` : ''}`
}

/** What was rewritten, what is left to the reader, and a count. A diff shows the first of these itself. */
function linesOf(report: MoveReport): string[] {
  const { rewritten, unsure, lost, redirect, diff } = report
  if (lost.length > 0) return [...section('These links would break:', lost.map(doubtLine)), summaryOf(report)]
  const lines = rewritten.map(
    ({ file, line, column, link, now }) =>
      `  ${file}:${line}:${column}  ${unwrapped(link)} is now ${unwrapped(now)}`,
  )
  return [
    ...section('Rewritten:', diff === undefined ? lines : []),
    ...section('Left as they are, to look at:', unsure.map(doubtLine)),
    ...section(
      "Other people's links point to the old address:",
      redirect?.split('\n').map((line) => `  ${line}`) ?? [],
    ),
    summaryOf(report),
  ]
}

export const moveText = (report: MoveReport): string[] => linesOf(report).map(asPlainLine)
