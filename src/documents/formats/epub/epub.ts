import type { Element } from '@xmldom/xmldom'
import { defined } from '../../../fragments/convention.js'
import { type Cfi, endsOf, formatCfi } from '../../../fragments/conventions/cfi/cfi.js'
import type { CfiPath } from '../../../fragments/conventions/cfi/cfi-path.js'
import { pointAt, readable } from '../../../locate/flatten.js'
import { textOf } from '../../../locate/tree.js'
import { once } from '../../once.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { DocumentOptions, Outcome } from '../../types.js'
import { nodeTargets } from '../xml/nodes.js'
import { type Book, openBook } from './book.js'
import { anchorsOf, linksOf } from './outline.js'
import { pathTo, runOf, stepsDownTo, stepsInto } from './steps.js'
import { placeOf, textBetween } from './text.js'

function follow(book: Book, cfi: Cfi, options: DocumentOptions): Outcome {
  const [startPath, endPath] = endsOf(cfi)
  const start = placeOf(book, startPath)
  const end = cfi.range ? placeOf(book, endPath) : start
  if (typeof start === 'string') return missing(start)
  if (typeof end === 'string') return missing(end)

  const { kind } = cfi
  const { element, run, offset, file } = start
  if (cfi.range) return found([{ kind, text: readable(textBetween(book, start, end)), file: file.path }])
  if (run !== undefined)
    return found([{ kind, text: runOf(element, run).map(textOf).join(''), offset, file: file.path }])
  const time = cfi.path.seconds === undefined ? undefined : { start: cfi.path.seconds }
  return found(
    nodeTargets(kind, [element], options).map((target) =>
      defined({
        ...target,
        text: target.text || (element.getAttribute('alt') ?? ''),
        offset,
        time,
        file: file.path,
      }),
    ),
  )
}

function rangeCfi(itemref: Element, start: CfiPath, end: CfiPath): string {
  // Each end keeps at least its own step into the text.
  const shared = start.steps.findIndex(({ index }, at) => index !== end.steps[at]?.index || index % 2)
  const local = ({ steps, offset }: CfiPath): CfiPath => ({ steps: steps.slice(shared), offset })
  const entersFirst = shared === 0 ? ({ entersFirst: true } as const) : {}
  const steps = shared === 0 ? stepsDownTo(itemref) : [...stepsInto(itemref), ...start.steps.slice(0, shared)]
  return formatCfi({
    kind: 'cfi',
    path: { steps },
    range: { start: { ...local(start), ...entersFirst }, end: { ...local(end), ...entersFirst } },
  })
}

/** A chapter that cannot be read is an error only if the quote may be in it. */
function cite(book: Book, quote: string): Citation[] {
  const { sound, problem } = book.chapters()
  const citations = sound.flatMap(({ itemref, file }) => {
    const { flat, text } = file.rendered()
    return text.quotes(quote).map(({ start, end, distance }) => ({
      distance,
      fragment: () =>
        rangeCfi(itemref, pathTo(...pointAt(flat, start, 'start')), pathTo(...pointAt(flat, end, 'end'))),
    }))
  })
  if (citations.length === 0 && problem) throw problem
  return citations
}

export function read(content: Content): Reader {
  const book = once(() => openBook(content))
  return {
    follow(readings) {
      const cfi = readings.find((reading) => reading.kind === 'cfi')
      return cfi && follow(book(), cfi, content.options)
    },
    cite: (quote) => cite(book(), quote),
    anchors: () => anchorsOf(book()),
    links: () => linksOf(book()),
  }
}
