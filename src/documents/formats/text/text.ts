// Plain text, and the source of any other text document.
import { formatTextRange } from '../../../fragments/conventions/text-range.js'
import type { Kind, Reading } from '../../../fragments/registry.js'
import { markPreformatted } from '../../../locate/flatten.js'
import type { Span } from '../../../locate/fold.js'
import { isPassageReading } from '../../../locate/passages.js'
import { searchableText } from '../../../locate/searchable.js'
import { selectionMeter } from '../../limits.js'
import { once } from '../../once.js'
import type { PassageLocation } from '../../quotes/types.js'
import { type Content, fallback, found, missing, type Reader } from '../../reader.js'
import { passCharacters } from '../../source/lines.js'
import type { Outcome } from '../../types.js'
import { failedCheck } from './integrity.js'
import { type SelectedSpans, selectLines, selectMatches, selectRange } from './spans.js'

function outcomeOf(content: Content, kind: Kind, { spans, problem }: SelectedSpans): Outcome {
  const text = content.text()
  if (content.partial && spans.some(({ end }) => end >= text.length - 1))
    return missing('The span may go on past the head of the stream')
  const metered = selectionMeter(content.options)
  const targets = spans.map((span) => ({
    kind,
    text: metered(text.slice(span.start, span.end)),
    ...span,
    line: content.lines().lineAt(span.start),
  }))
  return problem ? fallback(targets, problem) : found(targets)
}

export function characterRange(text: string, { start, end }: Span): string {
  const positionOf = (offset: number): number => passCharacters(text.slice(0, offset), Infinity).passed
  return formatTextRange({ kind: 'text-range', unit: 'char', start: positionOf(start), end: positionOf(end) })
}

/** A passage's fragment, with its place in the source. */
export const whereaboutsOf = (content: Content, fragment: string, { start, end }: Span): PassageLocation => ({
  fragment,
  browserFollows: fragment.startsWith(':~:'),
  start,
  end,
  line: content.lines().lineAt(start),
})

export function read(content: Content): Reader {
  const search = once(() => searchableText(content.text()))
  // A browser shows runs of spaces in plain text as they are, so no term of a directive may span one.
  const asShown = once(() => searchableText(markPreformatted(content.text())))

  /** A text fragment, which browsers follow and which survives edits elsewhere; or else the characters' positions. */
  const fragmentFor = (span: Span): string =>
    asShown().textFragment(span) ?? characterRange(content.text(), span)

  async function select(reading: Reading): Promise<SelectedSpans | undefined> {
    if (isPassageReading(reading)) {
      const spans = search().passages(reading)
      return { spans, problem: spans.length ? undefined : 'The passage is not in the text' }
    }
    if (reading.kind === 'lines') return selectLines(content, reading)
    if (reading.kind === 'top') return { spans: [{ start: 0, end: content.text().length }] }
    if (reading.kind !== 'text-range' && reading.kind !== 'match') return undefined
    const problem = await failedCheck(content, reading.checks)
    if (problem) return { spans: [], problem }
    return reading.kind === 'match' ? selectMatches(content, reading) : selectRange(content, reading)
  }

  return {
    async follow(readings) {
      let problem: string | undefined
      for (const reading of readings) {
        const selection = await select(reading)
        if (selection?.spans.length) return outcomeOf(content, reading.kind, selection)
        problem ??= selection?.problem
      }
      return problem ? missing(problem) : undefined
    },
    cite: (quote) =>
      search()
        .quotes(quote)
        .map((match) => ({ distance: match.distance, fragment: () => fragmentFor(match) })),
    quotable: () => ({
      text: content.text(),
      locate: (passage) => whereaboutsOf(content, fragmentFor(passage), passage),
    }),
  }
}
