import type { Attr, Element } from '@xmldom/xmldom'
import { formatId } from '../../../fragments/conventions/id.js'
import { COST, nodeMeter } from '../../limits.js'
import type { Anchor, DocumentLink, DocumentOptions } from '../../types.js'
import { elementsOf } from './nodes.js'
import type { XmlTree } from './tree.js'

const WHOLE_VALUE = /^\s*(.*\S)/gs
const EACH_WORD = /(\S+)/g
/** How SVG refers to a gradient, a marker or a filter. */
const CSS_URL = /url\(\s*["']?([^\s"'()]+)/g

/** By local name. */
const ADDRESSES = new Set(['href', 'src', 'resource', 'fileref', 'schemaLocation'])
/** JATS and DocBook refer to ids without a `#`. */
const ID_REFERENCES = new Set(['rid', 'linkend', 'linkends', 'endterm'])
const TEI = 'http://www.tei-c.org/ns/1.0'
const SVG = 'http://www.w3.org/2000/svg'
const SCHEMA_INSTANCE = 'http://www.w3.org/2001/XMLSchema-instance'

/** The pattern whose first group finds the references in an attribute, if it has any. */
function referencesIn(element: Element, { localName, namespaceURI }: Attr): RegExp | undefined {
  const name = localName ?? ''
  if (ADDRESSES.has(name)) return namespaceURI === SCHEMA_INSTANCE ? undefined : WHOLE_VALUE
  if (ID_REFERENCES.has(name) || (name === 'target' && element.namespaceURI === TEI)) return EACH_WORD
  return element.namespaceURI === SVG ? CSS_URL : undefined
}

function* linksOf(element: Element, attribute: Attr): Generator<DocumentLink> {
  const pattern = referencesIn(element, attribute)
  const { value, localName, lineNumber: line, columnNumber: quoteColumn = 0 } = attribute
  for (const { 0: whole, 1: reference = '', index } of pattern ? value.matchAll(pattern) : []) {
    const href = ID_REFERENCES.has(localName ?? '')
      ? `#${formatId({ kind: 'id', id: reference })}`
      : reference
    yield { href, line, column: quoteColumn + 1 + index + whole.lastIndexOf(reference) }
  }
}

export function linksIn({ root }: XmlTree, options: DocumentOptions): DocumentLink[] {
  const spend = nodeMeter(options, 'The list of links')
  const links: DocumentLink[] = []
  for (const element of elementsOf(root)) {
    for (const attribute of element.attributes) {
      for (const link of linksOf(element, attribute)) {
        spend(COST.link)
        links.push(link)
      }
    }
  }
  return links
}

const byPlace = (a: Element, b: Element): number =>
  (a.lineNumber ?? 0) - (b.lineNumber ?? 0) || (a.columnNumber ?? 0) - (b.columnNumber ?? 0)

export const anchorsOf = (named: Iterable<[string, Element]>): Anchor[] =>
  [...named]
    .sort(([, a], [, b]) => byPlace(a, b))
    .map(([id, element]) => ({ fragment: formatId({ kind: 'id', id }), line: element.lineNumber }))
