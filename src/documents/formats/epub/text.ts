// Places in a book, as offsets in its rendered text.
import type { Element, Node } from '@xmldom/xmldom'
import type { CfiPath } from '../../../fragments/conventions/cfi/cfi-path.js'
import { pointAt } from '../../../locate/flatten.js'
import { walk } from '../../../locate/tree.js'
import type { Book } from './book.js'
import { elementsIn, followPath, lengthOf, type Place, pathTo, runOf } from './steps.js'

/** A place's offset in its file's rendered text. A place in hidden text moves on to the next that shows. */
function offsetOf({ file, element, run, offset = 0 }: Place): number {
  const { flat, starts } = file.rendered()
  const texts = run === undefined ? [] : runOf(element, run)
  const start = starts.get(texts[0] as Node)
  if (start !== undefined) return start + offset
  const next = run === undefined ? element : elementsIn(element)[run]
  const nodes = [...walk<Node>(file.root)]
  const from = next ? nodes.indexOf(next) : nodes.indexOf([...walk<Node>(element)].at(-1) as Node) + 1
  return starts.get(nodes.slice(from).find((node) => starts.has(node)) as Node) ?? flat.text.length
}

/** Follows a path, and moves a point whose text assertion fails to where that text is. */
export function placeOf(book: Book, path: CfiPath): Place | string {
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

  const { flat } = file.rendered()
  const at = offsetOf(place)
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

export function textBetween(book: Book, start: Place, end: Place): string {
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
