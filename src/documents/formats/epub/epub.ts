import type { Element } from '@xmldom/xmldom'
import { defined } from '../../../fragments/convention.js'
import { endsOf, formatCfi } from '../../../fragments/conventions/cfi/cfi.js'
import type { CfiPath } from '../../../fragments/conventions/cfi/cfi-path.js'
import type { Reading } from '../../../fragments/registry.js'
import { findQuote } from '../../../locate/find-quote.js'
import { pointAt, readable } from '../../../locate/flatten.js'
import { fold } from '../../../locate/fold.js'
import { acrossBlocks } from '../../../locate/passages.js'
import { textOf } from '../../../locate/tree.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'
import { nodeTargets } from '../xml/nodes.js'
import { type BookFile, openBook } from './book.js'
import { pathTo, runOf, stepsDownTo } from './steps.js'
import { placeOf, renderedText, textBetween } from './text.js'

export function select(document: Content, readings: Reading[]): Target[] | string | undefined {
  const cfi = readings.find((reading) => reading.kind === 'cfi')
  if (!cfi) return undefined
  const book = openBook(document)
  const [startPath, endPath] = endsOf(cfi)
  const start = placeOf(book, startPath)
  const end = cfi.range ? placeOf(book, endPath) : start
  if (typeof start === 'string') return start
  if (typeof end === 'string') return end

  const { kind } = cfi
  const { element, run, offset, file } = start
  if (cfi.range) return [{ kind, text: readable(textBetween(book, start, end)), file: file.path }]
  if (run !== undefined)
    return [{ kind, text: runOf(element, run).map(textOf).join(''), offset, file: file.path }]
  const time = cfi.path.seconds === undefined ? undefined : { start: cfi.path.seconds }
  return nodeTargets(kind, [element], document.options).map((target) =>
    defined({
      ...target,
      text: target.text || (element.getAttribute('alt') ?? ''),
      offset,
      time,
      file: file.path,
    }),
  )
}

function rangeCfi(itemref: Element, start: CfiPath, end: CfiPath): string {
  const spineSteps = stepsDownTo(itemref).map((step, index, all) =>
    index === all.length - 1 ? { ...step, enters: true as const } : step,
  )
  // Each end keeps at least its own step into the text.
  const shared = start.steps.findIndex(({ index }, at) => index !== end.steps[at]?.index || index % 2)
  const local = ({ steps, offset }: CfiPath): CfiPath => ({ steps: steps.slice(shared), offset })
  const entersFirst = shared === 0 ? ({ entersFirst: true } as const) : {}
  const steps = shared === 0 ? stepsDownTo(itemref) : [...spineSteps, ...start.steps.slice(0, shared)]
  return formatCfi({
    kind: 'cfi',
    path: { steps },
    range: { start: { ...local(start), ...entersFirst }, end: { ...local(end), ...entersFirst } },
  })
}

export function cite(document: Content, quote: string): Citation[] {
  const book = openBook(document)
  const searched = new Set<BookFile>()
  return book.spine.flatMap((itemref) => {
    const file = book.enter(book.packageFile, itemref)
    if (!file || searched.has(file)) return []
    searched.add(file)
    const flat = renderedText(file)
    return findQuote(fold(acrossBlocks(flat.text)), quote).map(({ start, end, distance }) => ({
      distance,
      fragment: () =>
        rangeCfi(itemref, pathTo(...pointAt(flat, start, 'start')), pathTo(...pointAt(flat, end, 'end'))),
    }))
  })
}

export const read = (content: Content): Reader => ({
  async follow(readings) {
    const targets = await select(content, readings)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
