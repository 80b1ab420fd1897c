import type { Node } from '@xmldom/xmldom'
import { checkCount } from '../../../base/limit.js'
import { isNcName } from '../../../fragments/conventions/xml-id.js'
import type { XPointer } from '../../../fragments/conventions/xpointer.js'
import { childElements, elementLineage, positionOf } from './nodes.js'
import type { XmlTree } from './tree.js'
import { xpathOn } from './xpath.js'

const MAX_PARTS = 100

/** XPointer element() Scheme: an ID, steps among child elements, or both. */
function followSteps(tree: XmlTree, data: string): Node | undefined {
  const [id, ...steps] = data.split('/')
  if (!data || !steps.every((step) => /^[1-9]\d*$/.test(step))) return undefined
  let node = id ? tree.elementById(id) : tree.document
  for (const step of steps) node = node && childElements(node)[+step - 1]
  return node
}

/** XPointer Framework, 3.3: the first part that selects something wins, and unknown schemes are skipped. */
export function followXPointer(tree: XmlTree, { parts }: XPointer): Node[] {
  checkCount(parts, MAX_PARTS, 'parts')
  const namespaces = new Map<string, string>()
  const evaluate = xpathOn<Node>(tree)
  for (const { scheme, data } of parts) {
    const [, prefix = '', uri = ''] = (scheme === 'xmlns' && /^([^\s=]+)\s*=\s*(.*)$/s.exec(data)) || []
    if (isNcName(prefix) && prefix !== 'xml' && prefix !== 'xmlns') namespaces.set(prefix, uri)
    const element = scheme === 'element' && followSteps(tree, data)
    if (element) return [element]
    const nodes = scheme === 'xpath1' || scheme === 'xpointer' ? evaluate(data, namespaces) : []
    if (nodes.length) return nodes
  }
  return []
}

/** The data of an `element()` pointer, starting from the nearest ID that names just one element. */
export function stepsTo(tree: XmlTree, element: Node): string {
  let steps = ''
  for (const node of elementLineage(element)) {
    const id = tree.idOf(node)
    if (id && isNcName(id) && tree.elementById(id) === node) return id + steps
    steps = `/${positionOf(node)}${steps}`
  }
  return steps
}
