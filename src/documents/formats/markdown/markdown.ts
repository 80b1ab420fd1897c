// Markdown as GitHub renders it. What its source answers as plain text comes first.
import { formatId } from '../../../fragments/conventions/id.js'
import type { TextDirective } from '../../../fragments/conventions/text.js'
import type { Fragment } from '../../../fragments/identify.js'
import type { Kind, Reading } from '../../../fragments/registry.js'
import { readable } from '../../../locate/flatten.js'
import type { Span } from '../../../locate/fold.js'
import { isPassageReading, type PassageReading } from '../../../locate/passages.js'
import { searchableText } from '../../../locate/searchable.js'
import { closest } from '../../citations.js'
import { selectionMeter } from '../../limits.js'
import { once } from '../../once.js'
import {
  type Citation,
  type Content,
  fallback,
  found,
  missing,
  type Reader,
  type ReaderHost,
} from '../../reader.js'
import type { Outcome, Target } from '../../types.js'
import { characterRange, whereaboutsOf } from '../text/text.js'
import { idIndex } from './id-index.js'
import { anchorsOf, outlineOf } from './outline.js'
import { quotableText } from './quotable.js'
import { Rendered } from './rendered.js'

export function read(content: Content, host: ReaderHost): Reader {
  const outline = once(() => outlineOf(content.text(), content.options))
  const anchorFor = once(() => idIndex(anchorsOf(outline())))
  const rendered = once(() => new Rendered(content.text(), content.options))
  const renderedText = once(() => searchableText(rendered().flat, () => rendered().withoutRuby()))
  const sourceText = once(() => searchableText(content.text()))

  const targetOf = (kind: Kind, inText: Span, { start, end } = rendered().inSource(inText)): Target => ({
    kind,
    text: readable(rendered().flat.slice(inText.start, inText.end)),
    start,
    end,
    line: content.lines().lineAt(start),
  })

  function followPassage(reading: PassageReading): Outcome | undefined {
    const metered = selectionMeter(content.options)
    const targets = renderedText()
      .passages(reading)
      .map(({ start, end, ...checksum }) => {
        const target = targetOf(reading.kind, { start, end })
        return { ...target, text: metered(target.text), ...checksum }
      })
    if (targets.length === 0) return undefined
    const isWhole = reading.kind !== 'text' || targets.length === reading.directives.length
    return isWhole ? found(targets) : fallback(targets, 'Some of the passages are not in the text')
  }

  function followId(fragment: Fragment): Target | undefined {
    const anchor = fragment.prefix ? anchorFor()(fragment) : undefined
    const element = anchor && rendered().elements.get(anchor.start)
    return element && targetOf('id', element.inText, element.inSource)
  }

  async function follow(readings: Reading[], fragment: Fragment): Promise<Outcome | undefined> {
    const inSource = await (await host.source()).follow(readings, fragment)
    const [first] = inSource?.targets ?? []
    const passage = readings.find(isPassageReading)
    const isAnswered = first && first.kind !== 'top'
    if (isAnswered && (inSource?.status === 'found' || !passage)) return inSource

    const inRendered = passage && followPassage(passage)
    if (inRendered && (!isAnswered || inRendered.status === 'found')) return inRendered
    const element = isAnswered ? undefined : followId(fragment)
    if (element)
      return passage?.kind === 'text'
        ? fallback([element], 'The passage is not in the text')
        : found([element])
    return inSource ?? missing(`No heading or element has the id "${fragment.prefix}"`)
  }

  /** A fragment is sought in the source first, where it must find nothing or the same passage. */
  function fragmentFor(span: Span): string {
    const { start, end } = rendered().inSource(span)
    const inSource = (directive: TextDirective): Span | undefined =>
      sourceText().passages({ kind: 'text', directives: [directive] })[0]
    const isSamePassage = (other?: Span): boolean => other?.start === start && other.end === end
    return (
      renderedText().textFragment(span, (directive) => !inSource(directive)) ??
      renderedText().textFragment(span, (directive) => isSamePassage(inSource(directive))) ??
      characterRange(content.text(), { start, end })
    )
  }

  async function cite(quote: string): Promise<Citation[]> {
    const inSource = (await (await host.source()).cite?.(quote)) ?? []
    return closest(inSource, () =>
      renderedText()
        .quotes(quote)
        .map((match) => ({ distance: match.distance, fragment: () => fragmentFor(match) })),
    )
  }

  return {
    follow,
    cite,
    quotable: (isExcluded) => ({
      ...quotableText(content.text(), rendered(), isExcluded),
      locate: (passage) => whereaboutsOf(content, fragmentFor(passage), rendered().inSource(passage)),
    }),
    anchors: () =>
      anchorsOf(outline()).map(({ id, line }) => ({ fragment: formatId({ kind: 'id', id }), line })),
    links: () => outline().links.map(({ href, line, column }) => ({ href, line, column })),
  }
}
