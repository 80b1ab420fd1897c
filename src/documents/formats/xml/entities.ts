import { decodeHTMLStrict } from 'entities/decode'
import { HpurlError } from '../../../base/error.js'
import { badDocument, MAX_MARKUP_BYTES } from '../../limits.js'

const MAX_NESTING = 16
const DECLARATION = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g
/** An unclosed section runs to the end, so that no start is scanned twice. */
const REFERENCE = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)|&([^\s&;#<]+);/gs
const PREDEFINED = /^(lt|gt|amp|quot|apos)$/

export interface Doctype {
  /** The declarations in the document itself, without comments. */
  subset: string
  /** Where the text after them starts. */
  end: number
  /** Further declarations are in a file, which is never fetched. */
  isPartlyUnread: boolean
}

export function doctypeOf(xml: string): Doctype {
  const token = /<!--.*?(?:-->|$)|<\?.*?(?:\?>|$)|"[^"]*"?|'[^']*'?|<[^!]|[[\]]|\s(?:SYSTEM|PUBLIC)\s/gs
  let start = -1
  let isPartlyUnread = false
  for (const { 0: mark, index } of xml.matchAll(token)) {
    if (/^\s/.test(mark) && start < 0) isPartlyUnread = true
    if (mark === '[' && start < 0) start = index
    if (mark === ']' && start >= 0) {
      const subset = xml.slice(start, index).replace(/<!--.*?(?:-->|$)/gs, '')
      return { subset, end: index, isPartlyUnread: isPartlyUnread || /%[\w.:-]+;/.test(subset) }
    }
    if (/^<[^!?]/.test(mark)) break
  }
  return { subset: '', end: 0, isPartlyUnread }
}

/** DocBook, JATS and TEI take their names for characters from the ISO sets, as HTML does. Others stay as written. */
function guessEntity(reference: string): string {
  const characters = decodeHTMLStrict(reference)
  if (characters === reference) return `&amp;${reference.slice(1)}`
  return [...characters].map((character) => `&#${character.codePointAt(0)};`).join('')
}

/** Expands the document's own entities, which xmldom does not. XML 1.0, 4.1: one of an unread DTD is no error. */
export function expandEntities(xml: string, { subset, end, isPartlyUnread }: Doctype): string {
  const entities = new Map<string, string | undefined>()
  for (const [, name = '', double, single] of subset.matchAll(DECLARATION)) {
    if (!entities.has(name)) entities.set(name, double ?? single)
  }
  if (entities.size === 0 && !isPartlyUnread) return xml

  let budget = 1e6 + Math.min(10 * xml.length, MAX_MARKUP_BYTES)
  const expand = (text: string, nesting: number): string =>
    text.replace(REFERENCE, (reference, name?: string) => {
      if (name === undefined || PREDEFINED.test(name)) return reference
      if (!entities.has(name)) return isPartlyUnread ? guessEntity(reference) : reference
      const value =
        entities.get(name) ??
        badDocument(`The entity &${name}; is external, and external entities are not fetched`)
      budget -= value.length + 16
      if (budget < 0 || nesting > MAX_NESTING)
        throw new HpurlError('TOO_LARGE', "The document's entities expand too far")
      // The reference may stand in an attribute, which a quote would close. A line break would move all lines.
      const inline = value.includes('<')
        ? value
        : value.replace(/["']|\r\n?|\n/g, (mark) => `&#${/["']/.test(mark) ? mark.charCodeAt(0) : 10};`)
      return expand(inline, nesting + 1)
    })
  return xml.slice(0, end) + expand(xml.slice(end), 0)
}
