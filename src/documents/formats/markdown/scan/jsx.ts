// The tags and expressions of MDX. JavaScript is read only as far as it takes to find an expression's end.
import type { Attribute } from '../../html/scanner.js'
import { endOfMatch, matchAt, skipWhitespace } from './characters.js'

export interface JsxTag {
  name: string
  /** Those with a constant value. */
  attributes: Attribute[]
  /** Past its `>`, or where the text stops being a tag. */
  end: number
  isWhole: boolean
}

const TAG_START = /<\/?(?:[A-Za-z_$][\w$.:-]*(?=[\s/>])|(?=>))/y
const TAG_END = /\/?\s*>/y
/** `@click` and `#default` are Vue's, which some generators take. */
const ATTRIBUTE_NAME = /[^\s"'`<>{}()[\]/=]+/y
const LITERAL = /"[^"]*"|'[^']*'|[^\s"'`<>{}=]+/y
const CONSTANT = /\{\s*(?:"[^"\\]*"|'[^'\\]*'|`[^`\\$]*`)(?=\s*\})/y
/** A quotation mark that its line does not close is an apostrophe in the text of a nested tag. */
const IN_EXPRESSION =
  /[{}]|\/\*.*?(?:\*\/|$)|(?<![:\S])\/\/[^\n]*|\\.|`[^`\\]*(?:\\.[^`\\]*)*`|(?<!\w)(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*')/gs

export class JsxReader {
  /** After one brace that is never closed, no other is tried: each would read the rest of the text again. */
  #hasOpenBrace = false

  constructor(readonly text: string) {}

  /** Past the `}` that closes the `{` at an offset, or -1. */
  expressionEnd(start: number): number {
    const { text } = this
    let depth = 0
    for (let at = start; !this.#hasOpenBrace; ) {
      const match = matchAt(IN_EXPRESSION, text, at)
      at = IN_EXPRESSION.lastIndex
      if (!match) this.#hasOpenBrace = true
      else if (match[0] === '{') depth++
      else if (match[0] === '}' && --depth === 0) return at
    }
    return -1
  }

  tagAt(start: number): JsxTag | undefined {
    const { text } = this
    let at = endOfMatch(TAG_START, text, start)
    if (at < 0) return undefined
    const tag: JsxTag = { name: text.slice(start + 1, at), attributes: [], end: start + 1, isWhole: false }
    while (at >= 0) {
      at = skipWhitespace(text, at)
      const end = endOfMatch(TAG_END, text, at)
      if (end >= 0) return { ...tag, end, isWhole: true }
      at = text[at] === '{' ? this.expressionEnd(at) : this.#attribute(at, tag.attributes)
      if (text[at - 1] === '}') tag.end = at
    }
    return tag
  }

  /** Gives its end, or -1. */
  #attribute(start: number, attributes: Attribute[]): number {
    const { text } = this
    const nameEnd = endOfMatch(ATTRIBUTE_NAME, text, start)
    if (nameEnd < 0) return -1
    const equals = skipWhitespace(text, nameEnd)
    if (text[equals] !== '=') return nameEnd
    const at = skipWhitespace(text, equals + 1)
    const isExpression = text[at] === '{'
    const end = endOfMatch(isExpression ? CONSTANT : LITERAL, text, at)
    if (end >= 0) {
      const first = isExpression ? skipWhitespace(text, at + 1) : at
      const quote = /["'`]/.test(text[first] as string) ? 1 : 0
      const name = text.slice(start, nameEnd).toLowerCase()
      attributes.push({ name, value: text.slice(first + quote, end - quote), start: first + quote })
    }
    return isExpression ? this.expressionEnd(at) : end
  }
}
