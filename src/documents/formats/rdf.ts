import type { Element } from '@xmldom/xmldom'
import { cut } from '../../core/link.js'
import type { RdfTerm } from '../../fragments/conventions/rdf.js'
import { elementLineage, elementsOf } from './xml/nodes.js'
import type { XmlTree } from './xml/tree.js'

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#'

/** An absolute IRI is kept as it is: `URL` would change its case and escapes. */
function resolve(reference: string, base: string): string {
  if (/^[a-z][\w+.-]*:/i.test(reference)) return reference
  const [path, term] = cut(reference, '#')
  const document = path && URL.canParse(path, base) ? new URL(path, base).href : path || cut(base, '#')[0]
  return term === undefined ? document : `${document}#${term}`
}

/** RDF/XML's descriptions of a term. A file name is no IRI, so for a file the term may be in any namespace. */
export function descriptionsOf({ root }: XmlTree, { namespace, term }: RdfTerm): Element[] {
  const isIri = /^(?!file:)[a-z][\w+.-]+:/i.test(namespace)
  const described = elementsOf(root).flatMap((element) => {
    const id = element.getAttributeNS(RDF, 'ID')
    const about = id ? `#${id}` : element.getAttributeNS(RDF, 'about')
    if (!about?.endsWith(`#${term}`)) return []
    const bases = elementLineage(element).flatMap((outer) => outer.getAttribute('xml:base') ?? [])
    const base = bases.reduceRight((outer, inner) => resolve(inner, outer), namespace)
    return [{ element, iri: resolve(about, base), own: resolve(`#${term}`, base) }]
  })
  const exact = described.filter(({ iri, own }) => iri === (isIri ? namespace + term : own))
  return (exact.length || isIri ? exact : described).map(({ element }) => element)
}
