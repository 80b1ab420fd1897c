import type { Node } from '@xmldom/xmldom'
import { parseRdf } from '../../../fragments/conventions/rdf.js'
import { formatXmlId } from '../../../fragments/conventions/xml-id.js'
import { formatXPointer } from '../../../fragments/conventions/xpointer.js'
import type { Fragment } from '../../../fragments/identify.js'
import type { Reading } from '../../../fragments/registry.js'
import { findQuote } from '../../../locate/find-quote.js'
import { flatten, pointAt } from '../../../locate/flatten.js'
import { fold } from '../../../locate/fold.js'
import { acrossBlocks } from '../../../locate/passages.js'
import { type Citation, type Content, found, missing, type Reader } from '../../reader.js'
import type { Target } from '../../types.js'
import { descriptionsOf, RDF } from '../rdf.js'
import { elementLineage, nodeTargets } from './nodes.js'
import { parseXml, type XmlTree } from './tree.js'
import { xpathOn } from './xpath.js'
import { followXPointer, stepsTo } from './xpointer.js'

/** The nodes that a reading selects, and what to say if there are none. */
function nodesOf(tree: XmlTree, reading: Reading): [nodes: Node[], reason: string] | undefined {
  switch (reading.kind) {
    case 'xpointer':
      return [
        followXPointer(tree, reading),
        'No part of the XPointer selects a node; its points and ranges are not supported',
      ]
    case 'xpath':
      return [
        xpathOn(tree.document)(reading.expression).slice(0, 1),
        'The XPath is invalid or selects no node',
      ]
    case 'rdf':
      return [
        descriptionsOf(tree, reading),
        `The document does not describe ${reading.namespace}${reading.term}`,
      ]
    case 'id':
    case 'xml-id': {
      const element = tree.elementById(reading.id)
      const hint = `a plain id attribute needs a DTD to be an ID, or xpointer(//*[@id='…'])`
      return [element ? [element] : [], `No element has the ID "${reading.id}"; ${hint}`]
    }
    default:
      return undefined
  }
}

export function selectNodes(
  tree: XmlTree,
  { options }: Content,
  readings: Reading[],
): Target[] | string | undefined {
  let reason: string | undefined
  for (const reading of readings) {
    const [nodes = [], why] = nodesOf(tree, reading) ?? []
    if (nodes.length) return nodeTargets(reading.kind, nodes, options)
    reason ??= why
  }
  return reason
}

export function select(
  document: Content,
  readings: Reading[],
  { base, prefix }: Fragment,
): Target[] | string | undefined {
  const tree = parseXml(document.text(), document.options)
  const term = tree.root.namespaceURI === RDF ? parseRdf(`${base}#${prefix}`) : undefined
  return selectNodes(tree, document, term ? [term, ...readings] : readings)
}

/** The smallest element that holds the quote, by its ID or by steps from the nearest one. */
export function cite(document: Content, quote: string): Citation[] {
  const tree = parseXml(document.text(), document.options)
  const flat = flatten<Node>(tree.root, { layoutOf: (_, parent) => parent })
  return findQuote(fold(acrossBlocks(flat.text)), quote).map(({ start, end, distance }) => ({
    distance,
    fragment() {
      const aroundStart = elementLineage(pointAt(flat, start, 'start')[0])
      const aroundEnd = elementLineage(pointAt(flat, end, 'end')[0])
      const element = aroundStart.find((outer) => aroundEnd.includes(outer))
      const data = stepsTo(tree, element as Node)
      return data.includes('/')
        ? formatXPointer({ kind: 'xpointer', parts: [{ scheme: 'element', data }] })
        : formatXmlId({ kind: 'xml-id', id: data })
    },
  }))
}

export const read = (content: Content): Reader => ({
  async follow(readings, fragment) {
    const targets = await select(content, readings, fragment)
    return typeof targets === 'string' ? missing(targets) : targets && found(targets)
  },
  cite: (quote) => cite(content, quote),
})
