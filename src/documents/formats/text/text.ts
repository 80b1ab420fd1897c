// Plain text and Markdown, and the source of any other text document.
import { checkCount } from '../../../base/limit.js'
import type { Lines } from '../../../fragments/conventions/lines.js'
import type { TextMatch } from '../../../fragments/conventions/match.js'
import { formatTextFragment } from '../../../fragments/conventions/text.js'
import {
  formatTextRange,
  type IntegrityCheck,
  type TextSpan,
} from '../../../fragments/conventions/text-range.js'
import type { Kind, Reading } from '../../../fragments/registry.js'
import { findQuote } from '../../../locate/find-quote.js'
import { markPreformatted } from '../../../locate/flatten.js'
import { fold, type Span } from '../../../locate/fold.js'
import { makeDirective } from '../../../locate/make-directive.js'
import { acrossBlocks, findPassages, isPassageReading, type Passage } from '../../../locate/passages.js'
import { selectionMeter } from '../../limits.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import { encodingNamed } from '../../source/decode.js'
import { digestOf } from '../../source/digest.js'
import { indexLines, passCharacters } from '../../source/lines.js'
import type { Target } from '../../types.js'

/** Each part of a `match=` fragment is a pass over the document. */
const MAX_PARTS = 100

function spanOf(text: string, { unit, start, end = Infinity }: TextSpan): Span {
  const offsetOf = (count: number): number =>
    unit === 'line' ? indexLines(text).offsetAfter(count) : passCharacters(text, count).offset
  return { start: offsetOf(start), end: offsetOf(end) }
}

function spanOfLines(text: string, { start, end, startColumn = 1, endColumn }: Lines): Span[] | string {
  const placeOf = (line: number, column: number): number => {
    const from = indexLines(text).offsetAfter(line - 1)
    const content = text.slice(from, indexLines(text).offsetAfter(line)).replace(/\r?\n?$/, '')
    return from + passCharacters(content, column - 1).offset
  }
  if (indexLines(text).offsetAfter(start - 1) === text.length) return `The text ends before line ${start}`
  return [
    {
      start: placeOf(start, startColumn),
      end: endColumn ? placeOf(end, endColumn) : indexLines(text).offsetAfter(end),
    },
  ]
}

/** RFC 5147, section 3.1. A check for another charset is skipped. */
async function failedCheck(document: Content, checks: IntegrityCheck[] = []): Promise<string | undefined> {
  const actual: Record<string, number | string> = {}
  for (const { type, value, charset } of checks) {
    const family = (encoding?: string): string | undefined => encoding?.replace(/(?<=utf-16)../, '')
    const isAscii = /^(us-)?ascii$/i.test(charset ?? '') && document.encoding() !== 'windows-1252'
    if (
      charset &&
      family(isAscii ? 'utf-8' : encodingNamed(charset)) !== family(document.encoding() ?? 'utf-8')
    )
      continue
    actual[type] ??=
      type === 'md5'
        ? await digestOf('md5', document.bytes())
        : passCharacters(document.text(), Infinity).passed
    if (actual[type] !== value)
      return `The text has changed: its ${type} is ${actual[type]}, and the link expects ${value}`
  }
  return undefined
}

async function spansOfMatch(text: string, { parts }: TextMatch): Promise<Span[] | string> {
  checkCount(parts, MAX_PARTS, 'parts')
  const { findMatches } = await import('./basic-regex.js')
  const matches = findMatches(
    text,
    parts.flatMap((part) => ('pattern' in part ? part.pattern : [])),
  )
  if (typeof matches === 'string') return matches
  const spans = [...matches, ...parts.flatMap((part) => ('pattern' in part ? [] : spanOf(text, part)))]
  const union: Span[] = []
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = union.at(-1)
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
    else union.push(span)
  }
  return union.length ? union : 'The pattern matches nothing in the text'
}

async function spansOf(document: Content, reading: Reading): Promise<Passage[] | string | undefined> {
  if (isPassageReading(reading)) {
    const passages = findPassages(document.text(), reading)
    return passages.length ? passages : 'The passage is not in the text'
  }
  if (reading.kind === 'lines') return spanOfLines(document.text(), reading)
  if (reading.kind === 'top') return [{ start: 0, end: document.text().length }]
  if (reading.kind !== 'text-range' && reading.kind !== 'match') return undefined
  const failure = await failedCheck(document, reading.checks)
  return (
    failure ??
    (reading.kind === 'match' ? spansOfMatch(document.text(), reading) : [spanOf(document.text(), reading)])
  )
}

function targetsOf(document: Content, kind: Kind, passages: Passage[]): Target[] | string {
  const text = document.text()
  // In a head, a span that reaches the end may go on.
  if (document.partial && passages.some(({ end }) => end >= text.length - 1)) return 'More is needed'
  const lineAt = document.lines().lineAt
  const metered = selectionMeter(document.options)
  return passages.map((passage) => ({
    kind,
    text: metered(text.slice(passage.start, passage.end)),
    ...passage,
    line: lineAt(passage.start),
  }))
}

export async function select(document: Content, readings: Reading[]): Promise<Target[] | string | undefined> {
  let reason: string | undefined
  for (const reading of readings) {
    const found = await spansOf(document, reading)
    if (typeof found === 'object') return targetsOf(document, reading.kind, found)
    reason ??= found
  }
  return reason
}

/** A text fragment, which browsers follow and which survives edits elsewhere; or else the characters' positions. */
export function cite(document: Content, quote: string): Citation[] {
  const text = document.text()
  return findQuote(fold(acrossBlocks(text)), quote).map((match) => ({
    distance: match.distance,
    fragment() {
      const directive = makeDirective(fold(markPreformatted(text)), match)
      if (directive) return formatTextFragment({ kind: 'text', directives: [directive] })
      const positionOf = (offset: number): number => passCharacters(text.slice(0, offset), Infinity).passed
      return formatTextRange({
        kind: 'text-range',
        unit: 'char',
        start: positionOf(match.start),
        end: positionOf(match.end),
      })
    },
  }))
}

export const read = (content: Content): Reader => ({
  async follow(readings) {
    const targets = await select(content, readings)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
