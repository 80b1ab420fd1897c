// xmldom, kept within the limits on nodes and depth.
import { DOMParser, type Element } from '@xmldom/xmldom'
import { badDocument, COST, checkDepth, MIB, type NodeMeter } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'

/** A comment, a CDATA section, an instruction, or the start of a tag. */
const MARK = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)|<[/!]?/gs
const IN_TAG = /=\s*(?:"[^"<]*"|'[^'<]*')?|\/?>|(?=<)|$/g

/** The DTDs of JATS and SVG bind these, so documents use them without a declaration of their own. */
const PREFIXES_FROM_DTDS = {
  xlink: 'http://www.w3.org/1999/xlink',
  mml: 'http://www.w3.org/1998/Math/MathML',
  xsi: 'http://www.w3.org/2001/XMLSchema-instance',
  ali: 'http://www.niso.org/schemas/ali/1.0/',
}

/** Passes the rest of a start tag, whose attributes may hold `>`. */
function readTag(xml: string, from: number): { attributes: number; isEmpty: boolean } {
  IN_TAG.lastIndex = from
  for (let attributes = 0; ; attributes++) {
    const mark = IN_TAG.exec(xml)?.[0]
    if (mark?.[0] !== '=') return { attributes, isEmpty: mark === '/>' }
  }
}

/** Before parsing, so that a refusal is quick. xmldom's work for each element also grows with its depth. */
export function checkLimits(xml: string, options: DocumentOptions, spend: NodeMeter): void {
  let depth = 0
  for (const { 0: mark, index } of xml.matchAll(MARK)) {
    if (xml[index - 1] !== '>') spend(COST.text)
    if (mark === '</') depth--
    else if (mark !== '<') spend(COST.text)
    else {
      const { attributes, isEmpty } = readTag(xml, index + 1)
      spend(COST.xmlElement + attributes * COST.attribute)
      if (!isEmpty) checkDepth(++depth, options)
    }
  }
}

/** xmldom matches a comment with a pattern that overflows the stack on a long one, so that is cut into several. */
function cutLongComments(xml: string): string {
  if (xml.length <= MIB) return xml
  // A piece ends neither in a hyphen nor in half a character, and leaves the comment's end whole.
  const cut = (comment: string): string =>
    comment.slice(0, -4).replace(/.{1,65536}[^-\ud800-\udbff]/gsy, '$&--><!--') + comment.slice(-4)
  return xml.replace(MARK, (mark) => (mark.length > MIB && mark.startsWith('<!--') ? cut(mark) : mark))
}

export function parseRoot(xml: string, name: string): Element {
  let problem: string | undefined
  const parser = new DOMParser({
    xmlns: PREFIXES_FROM_DTDS,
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
    const type = /<html[\s>]/.test(xml.slice(0, 2048)) ? 'application/xhtml+xml' : 'text/xml'
    root = parser.parseFromString(cutLongComments(xml), type).documentElement
  } catch {
    // Reported below.
  }
  return root ?? badDocument(problem ?? `${name} is not well-formed`)
}
