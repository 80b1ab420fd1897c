import { percentDecode } from '../core/decode.js'
import type { Fragment } from '../fragments/identify.js'
import type { Kind, Reading } from '../fragments/registry.js'
import { type FlatText, flatten, type Renderer } from './flatten.js'
import { isPassageReading, type Passage } from './passages.js'
import { type Searchable, searchable } from './searchable.js'
import { isElement, lineageOf, type TreeNode, walk } from './tree.js'

export interface PageTree<Node> extends Renderer<Node> {
  root: Node
  firstByXPath(expression: string): Node | undefined
}

export type PageTarget<Node> =
  | { kind: Kind; node: Node; slide?: number; isSubstitute?: boolean }
  | { kind: Kind; flat: FlatText<Node>; passages: Passage[] }

/** What one walk over a tree notes down. */
export interface Landmarks<Node> {
  /** The first element with each id, and else the first `<a>` with that name. */
  named: Map<string, Node>
  slides: Node[]
  loadsSlidy: boolean
}

/** A page for many fragments. Each part is built when it is first needed. */
export interface PageIndex<Node> {
  page: PageTree<Node>
  landmarks(): Landmarks<Node>
  text(): { flat: FlatText<Node>; search: Searchable }
}

const isSlide = (node: TreeNode): boolean =>
  node.localName === 'div' && /(^|\s)slide(\s|$)/.test(node.getAttribute?.('class') ?? '')

export function landmarksOf<Node extends TreeNode>(root: Node): Landmarks<Node> {
  const landmarks: Landmarks<Node> = { named: new Map(), slides: [], loadsSlidy: false }
  const { named } = landmarks
  for (const node of walk(root)) {
    if (!isElement(node)) continue
    const id = node.getAttribute?.('id')
    const name = node.localName === 'a' && node.getAttribute?.('name')
    if (id && named.get(id)?.getAttribute?.('id') !== id) named.set(id, node)
    if (name && !named.has(name)) named.set(name, node)
    if (isSlide(node)) landmarks.slides.push(node)
    if (node.localName === 'script') landmarks.loadsSlidy ||= /slidy/i.test(node.getAttribute?.('src') ?? '')
  }
  return landmarks
}

export function indexPage<Node extends TreeNode>(page: PageTree<Node>): PageIndex<Node> {
  let landmarks: Landmarks<Node> | undefined
  let text: ReturnType<PageIndex<Node>['text']> | undefined
  const readText = () => {
    const flat = flatten(page.root, page)
    return { flat, search: searchable(flat) }
  }
  return { page, landmarks: () => (landmarks ??= landmarksOf(page.root)), text: () => (text ??= readText()) }
}

/**
 * HTML Standard, "select the indicated part": the fragment as the URL parser spells it, and then decoded.
 * A browser knows nothing of parameters, so an id with a `?` in it comes before the part in front of the `?`.
 */
export function indicatedElement<Node>(
  named: Map<string, Node>,
  { visible, prefix }: Pick<Fragment, 'visible' | 'prefix'>,
): Node | undefined {
  const lookUp = (name: string): Node | undefined => {
    const spelled = name.toWellFormed().replace(/[^!-~]+|["<>`]/g, encodeURIComponent)
    return named.get(spelled) ?? named.get(percentDecode(spelled))
  }
  return lookUp(visible) ?? lookUp(prefix)
}

/** Slidy shows the first slide in place of one that it does not know. */
function slideOr<Node>({ slides }: Landmarks<Node>, wanted: Node | undefined): PageTarget<Node> | undefined {
  const node = wanted ?? slides[0]
  return node ? { kind: 'slide', node, slide: slides.indexOf(node) + 1, isSubstitute: !wanted } : undefined
}

function findReading<Node extends TreeNode>(
  index: PageIndex<Node>,
  reading: Reading,
): PageTarget<Node> | undefined {
  const { kind } = reading
  if (isPassageReading(reading)) {
    const { flat, search } = index.text()
    const passages = search.passages(reading)
    return passages.length && flat.nodes.length ? { kind, flat, passages } : undefined
  }
  if (reading.kind === 'slide')
    return slideOr(index.landmarks(), index.landmarks().slides[reading.number - 1])
  const { page } = index
  const node = reading.kind === 'xpath' ? page.firstByXPath(reading.expression) : kind === 'top' && page.root
  return node ? { kind, node } : undefined
}

/** A text directive comes first and an element's id next, as in a browser. Then come the other conventions. */
export function findInIndex<Node extends TreeNode>(
  index: PageIndex<Node>,
  fragment: Fragment,
  readings: Reading[],
): PageTarget<Node> | undefined {
  const directive = readings.find(({ kind }) => kind === 'text')
  const passages = directive && findReading(index, directive)
  if (passages) return passages

  const landmarks = index.landmarks()
  const element = indicatedElement(landmarks.named, fragment)
  if (element) {
    const slide = landmarks.loadsSlidy ? slideOr(landmarks, lineageOf(element).find(isSlide)) : undefined
    return slide ?? { kind: 'id', node: element }
  }
  for (const reading of readings) {
    const found = reading === directive ? undefined : findReading(index, reading)
    if (found) return found
  }
  return landmarks.loadsSlidy && readings[0]?.kind === 'id' ? slideOr(landmarks, undefined) : undefined
}

/** For a page that may change between two questions. */
export const findInPage = <Node extends TreeNode>(
  page: PageTree<Node>,
  fragment: Fragment,
  readings: Reading[],
): PageTarget<Node> | undefined => findInIndex(indexPage(page), fragment, readings)
