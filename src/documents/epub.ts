import type { Element, Node } from '@xmldom/xmldom'
import { type CfiPath, endsOf, formatCfi } from '../fragments/cfi.js'
import { defined } from '../fragments/convention.js'
import type { Reading } from '../fragments/conventions.js'
import { findQuote } from '../locate/find-quote.js'
import { type FlatText, flatten, pointAt, readable } from '../locate/flatten.js'
import { fold } from '../locate/fold.js'
import { acrossBlocks } from '../locate/passages.js'
import { childrenOf, isElement, walk } from '../locate/tree.js'
import { type Book, type BookFile, openBook } from './epub-book.js'
import { followPath, lengthOf, type Place, pathTo, runOf, stepsDownTo } from './epub-steps.js'
import { layoutOf } from './markup-layout.js'
import type { Citation, Document, Outcome } from './types.js'
import { nodeTargets } from './xml-tree.js'

const renderedText = ({ root }: BookFile): FlatText<Node> => flatten<Node>(root, { layoutOf })

/** A place's offset in its file's rendered text. A place in hidden text moves on to the next that shows. */
function offsetOf({ file, element, run, offset = 0 }: Place, flat: FlatText<Node>): number {
  const texts = run === undefined ? [] : runOf(element, run)
  const starts = new Map(flat.nodes.map((node, index) => [node, flat.starts[index] as number]))
  const start = starts.get(texts[0] as Node)
  if (start !== undefined) return start + offset
  const next = run === undefined ? element : childrenOf<Node>(element).filter(isElement)[run]
  const nodes = [...walk<Node>(file.root)]
  const from = next ? nodes.indexOf(next) : nodes.indexOf([...walk<Node>(element)].at(-1) as Node) + 1
  return starts.get(nodes.slice(from).find((node) => starts.has(node)) as Node) ?? flat.text.length
}

/** Follows a path, and moves a point whose text assertion fails to where that text is. */
function placeOf(book: Book, path: CfiPath): Place | string {
  const place = followPath(book, path)
  if (typeof place === 'string') return place
  const { element, run, offset = 0, file } = place
  const length =
    run === undefined ? (element.getAttribute('alt')?.length ?? -1) : lengthOf(runOf(element, run))
  const fits = place.offset === undefined || offset <= length
  const bare = (text = ''): string => text.replace(/\s/g, '')
  const [before, after] = [bare(path.before), bare(path.after)]
  if ((!before && !after) || run === undefined)
    return fits ? place : `The CFI's offset :${offset} is past the end of its text`

  const flat = renderedText(file)
  const at = offsetOf(place, flat)
  if (fits && bare(flat.text.slice(0, at)).endsWith(before) && bare(flat.text.slice(at)).startsWith(after))
    return place
  const found = bare(flat.text).indexOf(before + after)
  if (found < 0) return `The text that the CFI asserts is not in ${file.path}`
  const visible = /\S/g
  for (let count = 0; count < found + (before.length || 1); count++) visible.test(flat.text)
  const [node, inNode] = before
    ? pointAt(flat, visible.lastIndex, 'end')
    : pointAt(flat, visible.lastIndex - 1, 'start')
  const repaired = pathTo(node, inNode)
  return {
    ...place,
    element: node.parentNode as Element,
    run: (repaired.steps.at(-1)?.index as number) >> 1,
    offset: repaired.offset,
  }
}

function textBetween(book: Book, start: Place, end: Place): string {
  const [first, last] = [renderedText(start.file), renderedText(end.file)]
  if (start.file === end.file) return first.text.slice(offsetOf(start, first), offsetOf(end, last))
  const between = book.spine.slice(
    book.spine.indexOf(start.itemref as Element) + 1,
    book.spine.indexOf(end.itemref as Element),
  )
  const files = new Set(between.flatMap((itemref) => book.enter(book.packageFile, itemref) ?? []))
  const whole = [...files].map((file) => renderedText(file).text)
  return [first.text.slice(offsetOf(start, first)), ...whole, last.text.slice(0, offsetOf(end, last))].join(
    '\n',
  )
}

export function select(document: Document, readings: Reading[]): Outcome | undefined {
  const cfi = readings.find((reading) => reading.kind === 'cfi')
  if (!cfi) return undefined
  const book = openBook(document)
  const [start, end] = endsOf(cfi).map((path) => placeOf(book, path)) as [Place | string, Place | string]
  if (typeof start === 'string') return start
  if (typeof end === 'string') return end

  const { kind } = cfi
  const { element, run, offset, file } = start
  if (cfi.range) return [{ kind, text: readable(textBetween(book, start, end)), file: file.path }]
  if (run !== undefined)
    return [
      {
        kind,
        text: runOf(element, run)
          .map((node) => node.nodeValue)
          .join(''),
        offset,
        file: file.path,
      },
    ]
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

export function cite(document: Document, quote: string): Citation[] {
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
