// Lines, characters and patterns, as spans of a text.
import { checkCount } from '../../../base/limit.js'
import type { Lines } from '../../../fragments/conventions/lines.js'
import type { TextMatch } from '../../../fragments/conventions/match.js'
import type { TextSpan } from '../../../fragments/conventions/text-range.js'
import type { Span } from '../../../locate/fold.js'
import { nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'
import { passCharacters } from '../../source/lines.js'

/** Each part of a `match=` fragment is a pass over the document. */
const MAX_PARTS = 100

export interface SelectedSpans {
  spans: Span[]
  /** Why there are no spans, or why they are less than was named. */
  problem?: string | undefined
}

const hasLine = (content: Content, line: number): boolean =>
  content.lines().offsetAfter(line - 1) < content.text().length

/** RFC 5147, section 4.2: a position past the end is the end. */
export function selectRange(content: Content, { unit, start, end }: TextSpan): SelectedSpans {
  const text = content.text()
  const offsetOf = (count: number): number =>
    unit === 'line' ? content.lines().offsetAfter(count) : passCharacters(text, count).offset
  const furthest = end ?? start
  const isInside = furthest === 0 || offsetOf(furthest - 1) < text.length
  return {
    spans: [{ start: offsetOf(start), end: end === undefined ? text.length : offsetOf(end) }],
    problem: isInside
      ? undefined
      : `The text ends before ${unit === 'line' ? unit : 'character'} ${furthest}`,
  }
}

export function selectLines(
  content: Content,
  { start, end, startColumn = 1, endColumn }: Lines,
): SelectedSpans {
  if (!hasLine(content, start)) return { spans: [], problem: `The text ends before line ${start}` }
  const { offsetAfter } = content.lines()
  let problem = hasLine(content, end) ? undefined : `The text ends before line ${end}`
  const offsetAt = (line: number, column: number): number => {
    const from = offsetAfter(line - 1)
    const characters = content
      .text()
      .slice(from, offsetAfter(line))
      .replace(/\r?\n?$/, '')
    const { offset, passed } = passCharacters(characters, column - 1)
    if (passed < column - 1) problem ??= `Line ${line} ends before column ${column}`
    return from + offset
  }
  const span = {
    start: offsetAt(start, startColumn),
    end: endColumn ? offsetAt(end, endColumn) : offsetAfter(end),
  }
  return { spans: [span], problem }
}

function unionOf(spans: Span[]): Span[] {
  const union: Span[] = []
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = union.at(-1)
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
    else union.push(span)
  }
  return union
}

export async function selectMatches(content: Content, { parts }: TextMatch): Promise<SelectedSpans> {
  checkCount(parts, MAX_PARTS, 'parts')
  const { findMatches } = await import('./basic-regex.js')
  const patterns = parts.flatMap((part) => ('pattern' in part ? part.pattern : []))
  const matches = findMatches(content.text(), patterns, nodeMeter(content.options, 'The selection'))
  if (typeof matches === 'string') return { spans: [], problem: matches }
  const ranges = parts.flatMap((part) => ('pattern' in part ? [] : selectRange(content, part)))
  const spans = unionOf([...matches, ...ranges.flatMap((range) => range.spans)])
  const problem = matches.length
    ? ranges.find((range) => range.problem)?.problem
    : 'The pattern matches nothing in the text'
  return { spans, problem }
}
