import type { Node } from '@xmldom/xmldom'
import { percentDecode } from '../../../core/decode.js'
import { parseRdf } from '../../../fragments/conventions/rdf.js'
import { formatXmlId } from '../../../fragments/conventions/xml-id.js'
import { formatXPointer } from '../../../fragments/conventions/xpointer.js'
import type { Fragment } from '../../../fragments/identify.js'
import type { Reading } from '../../../fragments/registry.js'
import { type FlatText, flatten, pointAt } from '../../../locate/flatten.js'
import type { Span } from '../../../locate/fold.js'
import { searchable } from '../../../locate/searchable.js'
import { once } from '../../once.js'
import { type Content, found, missing, type Reader } from '../../reader.js'
import { anchorsOf, linksIn } from './links.js'
import { elementLineage, nodeTargets } from './nodes.js'
import { descriptionsOf, indexTerms, RDF, type Terms } from './rdf.js'
import { parseXml, type XmlTree } from './tree.js'
import { xpathOn } from './xpath.js'
import { followXPointer, stepsTo } from './xpointer.js'

/** The nodes that a reading selects, and what to say if there are none. */
function seek(
  tree: XmlTree,
  terms: () => Terms,
  reading: Reading,
  { visible }: Fragment,
): { nodes: Node[]; reason: string } | undefined {
  switch (reading.kind) {
    case 'xpointer':
      return {
        nodes: followXPointer(tree, reading),
        reason: 'No part of the XPointer selects a node; its points and ranges are not supported',
      }
    case 'xpath':
      return {
        nodes: xpathOn<Node>(tree)(reading.expression).slice(0, 1),
        reason: 'The XPath is invalid or selects no node',
      }
    case 'rdf':
      return {
        nodes: descriptionsOf(terms(), reading),
        reason: `The document does not describe ${reading.namespace}${reading.term}`,
      }
    case 'id':
    case 'xml-id': {
      const element = tree.elementById(percentDecode(visible)) ?? tree.elementById(reading.id)
      return { nodes: element ? [element] : [], reason: `No element has the ID "${reading.id}"` }
    }
    default:
      return undefined
  }
}

/** The smallest element that holds a span, by its ID or by steps from the nearest one. */
function fragmentAround(tree: XmlTree, flat: FlatText<Node>, { start, end }: Span): string {
  const aroundStart = elementLineage(pointAt(flat, start, 'start')[0])
  const aroundEnd = elementLineage(pointAt(flat, end, 'end')[0])
  const data = stepsTo(tree, aroundStart.find((outer) => aroundEnd.includes(outer)) ?? tree.root)
  return data.includes('/')
    ? formatXPointer({ kind: 'xpointer', parts: [{ scheme: 'element', data }] })
    : formatXmlId({ kind: 'xml-id', id: data })
}

export function readTree({ options }: Content, tree: () => XmlTree): Reader {
  const terms = once(() => indexTerms(tree()))
  const flat = once(() => flatten<Node>(tree().root, { layoutOf: (_, parent) => parent }))
  const search = once(() => searchable(flat()))
  return {
    follow(readings, fragment) {
      const term = tree().root.namespaceURI === RDF && parseRdf(`${fragment.base}#${fragment.prefix}`)
      let reason: string | undefined
      for (const reading of term ? [term, ...readings] : readings) {
        const sought = seek(tree(), terms, reading, fragment)
        if (sought?.nodes.length) return found(nodeTargets(reading.kind, sought.nodes, options))
        reason ??= sought?.reason
      }
      return reason ? missing(reason) : undefined
    },
    cite: (quote) =>
      search()
        .quotes(quote)
        .map((match) => ({
          distance: match.distance,
          fragment: () => fragmentAround(tree(), flat(), match),
        })),
    anchors() {
      const described = [...terms()].map(([term, [first]]) => [term, first?.element ?? tree().root] as const)
      return anchorsOf(new Map([...tree().ids(), ...described]))
    },
    links: () => linksIn(tree(), options),
  }
}

export const read = (content: Content): Reader =>
  readTree(
    content,
    once(() => parseXml(content.text(), content.options)),
  )
