import { type Element, type Node, XMLSerializer } from '@xmldom/xmldom'
import { defined } from '../../../fragments/convention.js'
import type { Kind } from '../../../fragments/registry.js'
import { childrenOf, isElement, isText, lineageOf, textOf, walk } from '../../../locate/tree.js'
import { COST, nodeMeter, selectionMeter } from '../../limits.js'
import type { DocumentOptions, Target } from '../../types.js'
import { textRunFrom } from './text-run.js'

function elementsAmong(nodes: Iterable<Node>): Element[] {
  const elements: Element[] = []
  for (const node of nodes) if (isElement(node)) elements.push(node as Element)
  return elements
}

export const elementsOf = (root: Node): Element[] => elementsAmong(walk(root))
export const childElements = (parent: Node): Element[] => elementsAmong(childrenOf(parent))
/** The element and those around it, innermost first. */
export const elementLineage = (node: Node): Element[] => elementsAmong(lineageOf(node))
/** Among its parent's child elements, from 1. */
export const positionOf = (element: Element): number =>
  childElements(element.parentNode as Node).indexOf(element) + 1

export function nodeTargets(kind: Kind, nodes: Node[], options: DocumentOptions): Target[] {
  nodeMeter(options, 'The selection')(nodes.length * COST.target)
  const metered = selectionMeter(options)
  return nodes.map((node) => {
    const markup = node.nodeValue === null ? metered(new XMLSerializer().serializeToString(node)) : undefined
    return defined({
      kind,
      text: isText(node) ? textRunFrom(node) : textOf(node),
      markup,
      line: node.lineNumber,
    })
  })
}
