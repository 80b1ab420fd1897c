import type { Element, Node } from '@xmldom/xmldom'
import { nodeMeter } from '../../limits.js'
import { once } from '../../once.js'
import type { DocumentOptions } from '../../types.js'
import { doctypeOf, expandEntities } from './entities.js'
import { elementsOf } from './nodes.js'
import { checkLimits, parseRoot } from './parse.js'

const VOCABULARIES_WITH_ID = ['http://www.w3.org/1999/xhtml', 'http://www.w3.org/2000/svg']

export interface XmlTree {
  document: Node
  root: Element
  /** The element's declared ID: from `xml:id`, the DTD or the vocabulary. */
  idOf(element: Element): string | undefined
  /** The first element with each declared ID, and else the first with such a plain `id`, as JATS and DocBook have. */
  ids(): Map<string, Element>
  elementById(id: string): Element | undefined
}

/** Blank lines before the declaration are an error in XML, but a common and harmless one. They are moved behind it. */
function declarationFirst(xml: string): string {
  const [start = '', blank = '', declaration = ''] = /^(\s*)(<\?xml\s[^>]*>)?/.exec(xml) ?? []
  return blank ? declaration + blank.replace(/[^\r\n]/g, ' ') + xml.slice(start.length) : xml
}

/** For each kind of element, the attribute that the DTD declares as its ID. */
function idAttributesIn(subset: string): Map<string, string> {
  const declared = new Map<string, string>()
  for (const [, element = '', attributes = ''] of subset.matchAll(/<!ATTLIST\s+(\S+)([^<>]*)/g)) {
    const attribute = /\s(\S+)\s+ID\s/.exec(attributes.replace(/\s+/g, ' '))?.[1]
    if (attribute) declared.set(element, attribute)
  }
  return declared
}

/** Trees that are held together, such as a book's chapters, share one meter. */
export function parseXml(
  source: string,
  options: DocumentOptions,
  name = 'The XML',
  spend = nodeMeter(options),
): XmlTree {
  const text = declarationFirst(source)
  const doctype = doctypeOf(text)
  const xml = expandEntities(text, doctype)
  checkLimits(xml, options, spend)
  const root = parseRoot(xml, name)
  const declared = idAttributesIn(doctype.subset)

  function idOf(element: Element): string | undefined {
    const usual = VOCABULARIES_WITH_ID.includes(element.namespaceURI ?? '') ? 'id' : 'xml:id'
    return (
      element.getAttribute('xml:id') ?? element.getAttribute(declared.get(element.tagName) ?? usual)
    )?.trim()
  }

  const ids = once(() => {
    const elements = elementsOf(root)
    const byId = new Map<string, Element>()
    for (const nameOf of [idOf, (element: Element) => element.getAttribute('id')?.trim()]) {
      for (const element of elements) {
        const id = nameOf(element)
        if (id && !byId.has(id)) byId.set(id, element)
      }
    }
    return byId
  })

  return { document: root.parentNode as Node, root, idOf, ids, elementById: (id) => ids().get(id) }
}
