// Places in a book, as offsets in its rendered text.
import type { Element, Node } from '@xmldom/xmldom'
import type { CfiPath } from '../../../fragments/conventions/cfi/cfi-path.js'
import { pointAt } from '../../../locate/flatten.js'
import { walk } from '../../../locate/tree.js'
import type { Book } from './book.js'
import { type BookPlace, elementsIn, followPath, lengthOf, pathTo, runOf } from './steps.js'

/** A place's offset in its file's rendered text. A place in hidden text moves on to the next that shows. */
function offsetOf({ file, element, run, offset = 0 }: BookPlace): number {
  const { flat, starts } = file.rendered()
  const texts = run === undefined ? [] : runOf(element, run)
  const start = starts.get(texts[0] as Node)
  if (start !== undefined) return start + offset
  const next = run === undefined ? element : elementsIn(element)[run]
  const nodes = [...walk<Node>(file.root)]
  const from = next ? nodes.indexOf(next) : nodes.indexOf([...walk<Node>(element)].at(-1) as Node) + 1
  return starts.get(nodes.slice(from).find((node) => starts.has(node)) as Node) ?? flat.text.length
}

const unspaced = (text = ''): string => text.replace(/\s/g, '')

/** Moves a point to where its asserted text is: the first such place from `from` on. */
function repaired(place: BookPlace, before: string, after: string, from: number): BookPlace | string {
  const { file } = place
  const { flat, unspaced: text } = file.rendered()
  const asserted = before + after
  const found = text().indexOf(asserted, unspaced(flat.text.slice(0, from)).length - before.length)
  if (found < 0) return `The text that the CFI asserts is not in ${file.path}`
  const visible = /\S/g
  const side = before ? 'end' : 'start'
  for (let count = 0; count < found + before.length + (side === 'end' ? 0 : 1); count++)
    visible.test(flat.text)
  const [node, inNode] = pointAt(flat, visible.lastIndex - (side === 'end' ? 0 : 1), side)
  const { steps, offset } = pathTo(node, inNode)
  const isRepeated = text().includes(asserted, found + 1)
  return {
    ...place,
    element: node.parentNode as Element,
    run: (steps.at(-1)?.index as number) >> 1,
    offset,
    doubt: isRepeated
      ? `The text that the CFI asserts has moved, and stands several times in ${file.path}`
      : undefined,
  }
}

/** Follows a path, and moves a point whose text assertion fails to where that text is. `start` is its range's. */
export function placeOf(book: Book, path: CfiPath, start?: BookPlace): BookPlace | string {
  const [before, after] = [unspaced(path.before), unspaced(path.after)]
  const repair = (place: BookPlace): BookPlace | string =>
    repaired(place, before, after, start?.file === place.file ? offsetOf(start) : 0)
  const place = followPath(book, path)
  if (typeof place === 'string') {
    // The steps inside the file may lead nowhere since an edit, and the text still be there.
    const intoFile = path.steps.slice(0, path.steps.findLastIndex(({ enters }) => enters) + 1)
    const root = (before || after) && intoFile.length > 0 ? followPath(book, { steps: intoFile }) : place
    return typeof root === 'string' ? place : repair(root)
  }
  const { element, run, offset = 0, file } = place
  const length =
    run === undefined ? (element.getAttribute('alt')?.length ?? -1) : lengthOf(runOf(element, run))
  const fits = place.offset === undefined || offset <= length
  if ((!before && !after) || run === undefined)
    return fits ? place : `The CFI's offset :${offset} is past the end of its text`

  const { text } = file.rendered().flat
  const at = offsetOf(place)
  const holds =
    fits && unspaced(text.slice(0, at)).endsWith(before) && unspaced(text.slice(at)).startsWith(after)
  return holds && !(start?.file === file && at < offsetOf(start)) ? place : repair(place)
}

export function textBetween(book: Book, start: BookPlace, end: BookPlace): string {
  const first = start.file.rendered().flat
  if (start.file === end.file) return first.text.slice(offsetOf(start), offsetOf(end))
  const last = end.file.rendered().flat
  const between = book.spine.slice(
    book.spine.indexOf(start.itemref as Element) + 1,
    book.spine.indexOf(end.itemref as Element),
  )
  const files = new Set(between.flatMap((itemref) => book.enter(book.packageFile, itemref) ?? []))
  const whole = [...files].map((file) => file.rendered().flat.text)
  return [first.text.slice(offsetOf(start)), ...whole, last.text.slice(0, offsetOf(end))].join('\n')
}
