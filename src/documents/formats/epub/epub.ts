import { defined } from '../../../fragments/convention.js'
import { type Cfi, endsOf } from '../../../fragments/conventions/cfi/cfi.js'
import { readable } from '../../../locate/flatten.js'
import { textOf } from '../../../locate/tree.js'
import { once } from '../../once.js'
import { type Citation, type Content, fallback, found, missing, type Reader } from '../../reader.js'
import type { DocumentOptions, Outcome, Target } from '../../types.js'
import { nodeTargets } from '../xml/nodes.js'
import { type Book, openBook } from './book.js'
import { anchorsOf, linksOf } from './outline.js'
import { quotableOf } from './quotable.js'
import { rangeCfi } from './ranges.js'
import { type BookPlace, runOf } from './steps.js'
import { placeOf, textBetween } from './text.js'

function follow(book: Book, cfi: Cfi, options: DocumentOptions): Outcome {
  const [startPath, endPath] = endsOf(cfi)
  const start = placeOf(book, startPath)
  if (typeof start === 'string') return missing(start)
  const end = cfi.range ? placeOf(book, endPath, start) : start
  if (typeof end === 'string') return missing(end)
  const targets = targetsOf(book, cfi, start, end, options)
  const doubt = start.doubt ?? end.doubt
  return doubt ? fallback(targets, doubt) : found(targets)
}

function targetsOf(
  book: Book,
  cfi: Cfi,
  start: BookPlace,
  end: BookPlace,
  options: DocumentOptions,
): Target[] {
  const { kind } = cfi
  const { element, run, offset, file } = start
  if (cfi.range) return [{ kind, text: readable(textBetween(book, start, end)), file: file.path }]
  if (run !== undefined)
    return [{ kind, text: runOf(element, run).map(textOf).join(''), offset, file: file.path }]
  const time = cfi.path.seconds === undefined ? undefined : { start: cfi.path.seconds }
  return nodeTargets(kind, [element], options).map((target) =>
    defined({
      ...target,
      text: target.text || (element.getAttribute('alt') ?? ''),
      offset,
      time,
      file: file.path,
    }),
  )
}

/** A chapter that cannot be read is an error only if the quote may be in it. */
function cite(book: Book, quote: string): Citation[] {
  const { sound, problem } = book.chapters()
  const citations = sound.flatMap((chapter) =>
    chapter.file
      .rendered()
      .text.quotes(quote)
      .map(({ start, end, distance }) => ({
        distance,
        fragment: () => rangeCfi({ chapter, offset: start }, { chapter, offset: end }),
      })),
  )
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
    quotable: (isExcluded) => quotableOf(book(), isExcluded),
    anchors: () => anchorsOf(book()),
    links: () => linksOf(book()),
  }
}
