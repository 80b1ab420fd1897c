import type { Element } from '@xmldom/xmldom'
import { cut } from '../../../core/link.js'
import type { RdfTerm } from '../../../fragments/conventions/rdf.js'
import { elementLineage, elementsOf } from './nodes.js'
import type { XmlTree } from './tree.js'

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#'

/** An absolute IRI is kept as it is: `URL` would change its case and escapes. */
function resolve(reference: string, base: string): string {
  if (/^[a-z][\w+.-]*:/i.test(reference)) return reference
  const [path, term] = cut(reference, '#')
  const document = path && URL.canParse(path, base) ? new URL(path, base).href : path || cut(base, '#')[0]
  return term === undefined ? document : `${document}#${term}`
}

/** The elements that describe something, by the part of its IRI after the `#`. */
export type Terms = Map<string, { element: Element; about: string }[]>

export function indexTerms({ root }: XmlTree): Terms {
  const terms: Terms = new Map()
  for (const element of elementsOf(root)) {
    const id = element.getAttributeNS(RDF, 'ID')
    const about = (id ? `#${id}` : element.getAttributeNS(RDF, 'about')) ?? ''
    const [, term] = cut(about, '#')
    if (term === undefined) continue
    if (!terms.has(term)) terms.set(term, [])
    terms.get(term)?.push({ element, about })
  }
  return terms
}

/** RDF/XML's descriptions of a term. A file name is no IRI, so for a file the term may be in any namespace. */
export function descriptionsOf(terms: Terms, { namespace, term }: RdfTerm): Element[] {
  const isIri = /^(?!file:)[a-z][\w+.-]+:/i.test(namespace)
  const described = terms.get(term) ?? []
  const exact = described.filter(({ element, about }) => {
    const bases = elementLineage(element).flatMap((outer) => outer.getAttribute('xml:base') ?? [])
    const base = bases.reduceRight((outer, inner) => resolve(inner, outer), namespace)
    return resolve(about, base) === (isIri ? namespace + term : resolve(`#${term}`, base))
  })
  return (exact.length || isIri ? exact : described).map(({ element }) => element)
}
