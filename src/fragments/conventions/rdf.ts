// RDF 1.1 Concepts, "Fragment Identifiers". An IRI names a thing, so nothing in it is decoded or folded.

import { cut } from '../../core/link.js'
import { checkFragment, withFields } from '../arguments.js'
import type { Convention } from '../convention.js'
import { isNcName } from './xml-id.js'

export interface RdfTerm {
  kind: 'rdf'
  /** The IRI up to and with its `#`. */
  namespace: string
  term: string
}

/**
 * Cuts a hash IRI into namespace and term. Unlike the other parsers, it takes the whole IRI.
 *
 * @example
 * parseRdf('http://example.com/ns#broader') // { kind: 'rdf', namespace: 'http://example.com/ns#', term: 'broader' }
 */
export function parseRdf(iri: string): RdfTerm | undefined {
  checkFragment(iri)
  const [base, term] = cut(iri, '#')
  return term ? { kind: 'rdf', namespace: `${base}#`, term } : undefined
}

/**
 * The term as a fragment. The whole IRI is `namespace + term`.
 *
 * @example
 * formatRdf({ kind: 'rdf', namespace: 'http://example.com/ns#', term: 'broader' }) // 'broader'
 */
export function formatRdf(reading: RdfTerm): string {
  const { term } = withFields(reading, 'term')
  return term
}

export const rdf: Convention<RdfTerm> = {
  kind: 'rdf',
  parse(fragment, { base, typed }) {
    // Vocabularies live at addresses without a query or a file extension.
    const likely =
      /^https?:\/\/[^/]+\/[^?]*$/.test(base) && !/\.[a-z]\w{0,4}$/i.test(base) && isNcName(fragment)
    return typed || likely ? parseRdf(`${base}#${fragment}`) : undefined
  },
  format: formatRdf,
  describe: ({ namespace, term }) => `The RDF term "${term}" in the namespace ${namespace}`,
}
