import { isElement, walk } from '../../../locate/tree.js'
import { COST, nodeMeter } from '../../limits.js'
import type { Content } from '../../reader.js'
import type { DocumentLink } from '../../types.js'
import type { HtmlNode } from './tree.js'

/** HTML Standard, "attribute name state", up to the value. The groups are the name and any opening quote. */
const ATTRIBUTE = /[\s/]*([^\s/>][^\s/>=]*)(?:\s*=\s*(["']?))?/y
const WHOLE_VALUE = /^\s*(.*\S|)/gs
/** "Parse a srcset attribute": an address may hold commas, but does not end in one. */
const CANDIDATE = /(\S*[^\s,])(?:,+(?!\S)|[^,]*,?)/g
const REFRESH = /^\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']*[^\s"'])/gi

/** The pattern whose first group finds the addresses in an attribute, if it has any. */
function addressesIn(element: HtmlNode, name: string): RegExp | undefined {
  if (name === 'srcset' || name === 'imagesrcset') return CANDIDATE
  if (name === 'content')
    return /^refresh$/i.test(element.getAttribute('http-equiv') ?? '') ? REFRESH : undefined
  if (name === 'href') return element.localName === 'base' ? undefined : WHOLE_VALUE
  if (name === 'data') return element.localName === 'object' ? WHOLE_VALUE : undefined
  return name === 'src' || name === 'poster' || name === 'cite' ? WHOLE_VALUE : undefined
}

/** Where each attribute's value starts. The tree does not keep that, since it would double its size. */
function valueOffsets(html: string, tagStart: number): Map<string, number> {
  const offsets = new Map<string, number>()
  const unquoted = /[^\s>]*/y
  // The tag's own name reads like an attribute without a value.
  ATTRIBUTE.lastIndex = tagStart
  for (let found = ATTRIBUTE.exec(html); found; found = ATTRIBUTE.exec(html)) {
    const [, name = '', quote] = found
    const key = name.toLowerCase().replace('xlink:', '')
    const start = ATTRIBUTE.lastIndex
    if (!offsets.has(key)) offsets.set(key, start)
    unquoted.lastIndex = start
    if (quote) ATTRIBUTE.lastIndex = html.indexOf(quote, start) + 1 || html.length
    else if (quote === '' && unquoted.test(html)) ATTRIBUTE.lastIndex = unquoted.lastIndex
  }
  return offsets
}

export function linksIn(root: HtmlNode, content: Content): DocumentLink[] {
  // By offset, since the parser copies a link that is left open into each block after it.
  const hrefs = new Map<number, string>()
  const spend = nodeMeter(content.options, 'The list of links')
  for (const element of walk(root)) {
    const start = isElement(element) ? element.span?.start : undefined
    if (start === undefined) continue
    let offsets: Map<string, number> | undefined
    for (const { name, value } of element.parsedAttributes) {
      const pattern = addressesIn(element, name)
      for (const { 0: whole, 1: href = '', index } of pattern ? value.matchAll(pattern) : []) {
        spend(COST.link)
        offsets ??= valueOffsets(content.text(), start)
        hrefs.set((offsets.get(name) ?? start) + index + whole.indexOf(href), href)
      }
    }
  }
  return [...hrefs]
    .sort(([a], [b]) => a - b)
    .map(([offset, href]) => ({ href, ...content.lines().positionAt(offset) }))
}
