import { HpurlError } from '../../../base/error.js'
import { badDocument } from '../../limits.js'

const MAX_NESTING = 16
const DECLARATION = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g
/** An unclosed section runs to the end, so that no start is scanned twice. */
const REFERENCE = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)|&([^\s&;#<]+);/gs

/** The DTD's internal subset, and where the content after it starts. */
export function internalSubset(xml: string): [subset: string, contentStart: number] {
  const token = /<!--.*?(?:-->|$)|<\?.*?(?:\?>|$)|"[^"]*"?|'[^']*'?|<[^!]|[[\]]/gs
  let start = -1
  for (const { 0: mark, index } of xml.matchAll(token)) {
    if (mark === '[' && start < 0) start = index
    if (mark === ']' && start >= 0) return [xml.slice(start, index).replace(/<!--.*?(?:-->|$)/gs, ''), index]
    if (/^<[^!?]/.test(mark)) break
  }
  return ['', 0]
}

/** Expands the document's own entities, which xmldom does not. External ones are never fetched. */
export function expandEntities(xml: string): string {
  const [subset, contentStart] = internalSubset(xml)
  const entities = new Map<string, string | undefined>()
  for (const [, name = '', double, single] of subset.matchAll(DECLARATION)) {
    if (!entities.has(name)) entities.set(name, double ?? single)
  }
  if (entities.size === 0) return xml

  let budget = 1e6 + 10 * xml.length
  const expand = (text: string, nesting: number): string =>
    text.replace(REFERENCE, (reference, name?: string) => {
      if (name === undefined || !entities.has(name) || /^(lt|gt|amp|quot|apos)$/.test(name)) return reference
      const value =
        entities.get(name) ??
        badDocument(`The entity &${name}; is external, and external entities are not fetched`)
      budget -= value.length + 16
      if (budget < 0 || nesting > MAX_NESTING)
        throw new HpurlError('TOO_LARGE', "The document's entities expand too far")
      // The reference may stand in an attribute, which a quote would close.
      return expand(
        value.includes('<') ? value : value.replaceAll('"', '&quot;').replaceAll("'", '&apos;'),
        nesting + 1,
      )
    })
  return xml.slice(0, contentStart) + expand(xml.slice(contentStart), 0)
}
