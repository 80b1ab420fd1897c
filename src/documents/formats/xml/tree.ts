import { DOMParser, type Element, type Node } from '@xmldom/xmldom'
import { badDocument, checkDepth } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'
import { expandEntities, internalSubset } from './entities.js'
import { elementsOf } from './nodes.js'

const VOCABULARIES_WITH_ID = ['http://www.w3.org/1999/xhtml', 'http://www.w3.org/2000/svg']
/** A comment, a CDATA section, or a tag, whose attributes may hold `>`. */
const TAG = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<[^!?<][^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/gs

export interface XmlTree {
  document: Node
  root: Element
  /** The element's ID: from `xml:id`, the DTD or the vocabulary. A plain `id` is not one by itself. */
  idOf(element: Element): string | undefined
  elementById(id: string): Element | undefined
}

/** Before parsing, because xmldom's work for each element grows with the namespaces declared around it. */
function checkNesting(xml: string, options: DocumentOptions): void {
  let depth = 0
  for (const [tag] of xml.matchAll(TAG)) {
    if (tag[1] === '/') depth--
    else if (tag[1] !== '!' && !tag.endsWith('/>')) checkDepth(++depth, options)
  }
}

export function parseXml(source: string, options: DocumentOptions, name = 'The XML'): XmlTree {
  // Blank lines before the declaration are an error in XML, but a common and harmless one.
  const content = source.trimStart()
  const skippedLines = source.slice(0, source.length - content.length).match(/\r\n?|\n/g)?.length ?? 0
  const xml = expandEntities(content.replace(/^(<\?xml\s[^>]*>)?/, `$1${'\n'.repeat(skippedLines)}`))
  checkNesting(xml, options)

  let problem: string | undefined
  const parser = new DOMParser({
    normalizeLineEndings: (text) => text.replace(/\r\n?/g, '\n'),
    onError(level, message, handler: { locator?: { lineNumber?: number } }) {
      if (level === 'warning') return
      problem ??= `${name} is not well-formed, near line ${handler.locator?.lineNumber || 1}: ${message.slice(0, 120)}`
      throw new Error(problem)
    },
  })
  let root: Element | null = null
  try {
    // The XHTML type brings HTML's named entities, which its DTD would.
    const isXhtml = /<html[\s>]/.test(xml.slice(0, 2048))
    root = parser.parseFromString(xml, isXhtml ? 'application/xhtml+xml' : 'text/xml').documentElement
  } catch {
    // Reported below.
  }
  if (!root) badDocument(problem ?? `${name} is not well-formed`)

  const declared = new Map<string, string>()
  for (const [, element = '', attributes = ''] of internalSubset(xml)[0].matchAll(
    /<!ATTLIST\s+(\S+)([^<>]*)/g,
  )) {
    const attribute = /\s(\S+)\s+ID\s/.exec(attributes.replace(/\s+/g, ' '))?.[1]
    if (attribute) declared.set(element, attribute)
  }
  const idOf = (element: Element): string | undefined => {
    const attribute =
      declared.get(element.tagName) ??
      (VOCABULARIES_WITH_ID.includes(element.namespaceURI ?? '') ? 'id' : 'xml:id')
    return (element.getAttribute('xml:id') ?? element.getAttribute(attribute))?.trim()
  }
  let byId: Map<string | undefined, Element> | undefined
  const elementById = (id: string): Element | undefined => {
    byId ??= new Map(
      elementsOf(root)
        .reverse()
        .map((element) => [idOf(element), element]),
    )
    return byId.get(id)
  }
  return { document: root.parentNode as Node, root, idOf, elementById }
}
