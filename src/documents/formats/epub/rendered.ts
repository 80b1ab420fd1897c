import type { Element, Node } from '@xmldom/xmldom'
import { type FlatText, flatten, type Layout } from '../../../locate/flatten.js'
import { layoutOf } from '../../../locate/markup-layout.js'
import { type Searchable, searchable } from '../../../locate/searchable.js'
import { once } from '../../once.js'

/** A chapter's text, as a reading system shows it. */
export interface ChapterText {
  flat: FlatText<Node>
  /** Where each text node starts in it. */
  starts: Map<Node, number>
  text: Searchable
  /** Without any whitespace, as text assertions are compared. */
  unspaced(): string
}

/** A reading system that has no player or scripts shows what these hold. */
const FALLBACKS = new Set<unknown>(['object', 'audio', 'video', 'noscript'])

const layoutInBook = (element: Node, parent: Layout): Layout | undefined =>
  FALLBACKS.has(element.localName) ? { ...parent, block: false } : layoutOf(element, parent)

export function render(root: Element): ChapterText {
  const flat = flatten<Node>(root, { layoutOf: layoutInBook })
  const starts = new Map(flat.nodes.map((node, index) => [node, flat.starts[index] as number]))
  return { flat, starts, text: searchable(flat), unspaced: once(() => flat.text.replace(/\s/g, '')) }
}
