import { percentDecode } from '../core/decode.js'
import type { Fragment } from '../fragments/identify.js'
import type { Kind, Reading } from '../fragments/registry.js'
import { type FlatText, flatten, type Renderer } from './flatten.js'
import { findPassages, isPassageReading, type Passage } from './passages.js'
import { findElement, isElement, lineageOf, type TreeNode, walk } from './tree.js'

export interface Page<Node> extends Renderer<Node> {
  root: Node
  firstByXPath(expression: string): Node | undefined
}

export type Found<Node> =
  { kind: Kind; node: Node; slide?: number } | { kind: Kind; flat: FlatText<Node>; passages: Passage[] }

/** HTML Standard, "select the indicated part": the fragment as the URL parser spells it, and then decoded. */
export function indicatedElement<Node extends TreeNode>(root: Node, prefix: string): Node | undefined {
  const spelled = prefix.toWellFormed().replace(/[^!-~]+|["<>`]/g, encodeURIComponent)
  for (const name of prefix ? [spelled, percentDecode(spelled)] : []) {
    const element =
      findElement(root, (node) => node.getAttribute?.('id') === name) ??
      findElement(root, (node) => node.localName === 'a' && node.getAttribute?.('name') === name)
    if (element) return element
  }
  return undefined
}

const isSlide = (node: TreeNode): boolean =>
  isElement(node) && node.localName === 'div' && /(^|\s)slide(\s|$)/.test(node.getAttribute?.('class') ?? '')

const loadsSlidy = (root: TreeNode): boolean =>
  !!findElement(
    root,
    (node) => node.localName === 'script' && /slidy/i.test(node.getAttribute?.('src') ?? ''),
  )

/** Slidy shows the first slide for a number or an anchor that it does not know. */
function findSlide<Node extends TreeNode>(
  root: Node,
  wanted: number | Node | undefined,
): Found<Node> | undefined {
  const slides = [...walk(root)].filter(isSlide)
  const around = typeof wanted === 'object' ? lineageOf(wanted).find(isSlide) : undefined
  const node = (typeof wanted === 'number' ? slides[wanted - 1] : around) ?? slides[0]
  return node && { kind: 'slide', node, slide: slides.indexOf(node) + 1 }
}

function findReading<Node extends TreeNode>(page: Page<Node>, reading: Reading): Found<Node> | undefined {
  const { kind } = reading
  if (isPassageReading(reading)) {
    const flat = flatten(page.root, page)
    const passages = findPassages(flat.text, reading)
    return passages.length && flat.nodes.length ? { kind, flat, passages } : undefined
  }
  if (reading.kind === 'slide') return findSlide(page.root, reading.number)
  const node = reading.kind === 'xpath' ? page.firstByXPath(reading.expression) : kind === 'top' && page.root
  return node ? { kind, node } : undefined
}

/** A text directive comes first and an element's id next, as in a browser. Then come the other conventions. */
export function findInPage<Node extends TreeNode>(
  page: Page<Node>,
  fragment: Fragment,
  readings: Reading[],
): Found<Node> | undefined {
  const directive = readings.find(({ kind }) => kind === 'text')
  const passages = directive && findReading(page, directive)
  if (passages) return passages

  const element = indicatedElement(page.root, fragment.prefix)
  const isSlideshow = loadsSlidy(page.root)
  if (element)
    return (isSlideshow ? findSlide(page.root, element) : undefined) ?? { kind: 'id', node: element }
  for (const reading of readings) {
    const found = reading === directive ? undefined : findReading(page, reading)
    if (found) return found
  }
  return isSlideshow && readings[0]?.kind === 'id' ? findSlide(page.root, undefined) : undefined
}
