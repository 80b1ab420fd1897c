// parse5, kept within the limits on nodes and depth. Its version is pinned, since `Parser` is not a stable export.
import { type DefaultTreeAdapterMap, defaultTreeAdapter, Parser, Token, TokenizerMode } from 'parse5'
import { COST, checkDepth, MIB, type NodeMeter, nodeMeter } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'

type Tree = DefaultTreeAdapterMap

/** In XHTML any element may close itself. An HTML parser would leave `<script/>` open to the end of the file. */
class XhtmlParser extends Parser<Tree> {
  override onStartTag(token: Token.TagToken): void {
    super.onStartTag(token)
    if (!token.selfClosing || token.ackSelfClosing) return
    this.tokenizer.state = TokenizerMode.DATA
    this.onEndTag({ ...token, type: Token.TokenType.END_TAG })
  }
}

/**
 * parse5 appends to its strings a character at a time, and V8 keeps 32 bytes for each until the string is read.
 * A picture of 30 MB in a `data:` address would take a gigabyte, so the strings are read after each MiB.
 */
function compactStrings(holder: object | null | undefined): void {
  for (const value of Object.values(holder ?? {})) if (typeof value === 'string') Number(value)
}

/** An adapter that counts nodes, keeps only offsets of their places, and notes where strings have grown. */
function meteredAdapter(
  spend: NodeMeter,
  grown: Set<object>,
  options: DocumentOptions,
): typeof defaultTreeAdapter {
  let depth = 0
  return {
    ...defaultTreeAdapter,
    // The parser looks through all open elements at each tag, so deep nesting is stopped while it parses.
    onItemPush: () => checkDepth(++depth, options),
    onItemPop: () => depth--,
    createElement(tagName, namespace, attributes) {
      spend(COST.htmlElement + attributes.length * COST.attribute)
      for (const attribute of attributes) grown.add(attribute)
      return defaultTreeAdapter.createElement(tagName, namespace, attributes)
    },
    setNodeSourceCodeLocation(node, location) {
      if (!('tagName' in node)) {
        spend(COST.text)
        grown.add(node)
      }
      const offsets = location && { startOffset: location.startOffset, endOffset: location.endOffset }
      node.sourceCodeLocation = offsets as Token.Location | null
    },
    updateNodeSourceCodeLocation(node, { endOffset, endTag }) {
      const location = node.sourceCodeLocation as Token.ElementLocation
      location.endOffset = endOffset ?? location.endOffset
      if (!('tagName' in node)) grown.add(node)
      // The parser asks these two whether they were closed.
      else if (endTag && (node.tagName === 'html' || node.tagName === 'body')) location.endTag = endTag
    },
  }
}

/** Refuses at once what the parser would take seconds to count. */
function checkTags(html: string, options: DocumentOptions): void {
  const spend = nodeMeter(options)
  for (const tag = /<[a-z!]/gi; tag.test(html); )
    spend(html[tag.lastIndex - 1] === '!' ? COST.text : COST.htmlElement)
}

export function parseHtml(html: string, options: DocumentOptions, isXhtml: boolean): Tree['document'] {
  checkTags(html, options)
  const spend = nodeMeter(options)
  const grown = new Set<object>()
  const parser = new (isXhtml ? XhtmlParser : Parser<Tree>)({
    treeAdapter: meteredAdapter(spend, grown, options),
    sourceCodeLocationInfo: true,
  })
  let at = 0
  for (; at + MIB < html.length; at += MIB) {
    parser.tokenizer.write(html.slice(at, at + MIB), false)
    const { currentToken, currentAttr, currentCharacterToken } = parser.tokenizer as unknown as Unfinished
    for (const holder of [...grown, currentToken, currentAttr, currentCharacterToken]) compactStrings(holder)
    grown.clear()
    // Neither an unfinished tag nor loose text in a table is in the tree yet.
    spend((currentToken?.attrs?.length ?? 0) + parser.pendingCharacterTokens.length)
  }
  parser.tokenizer.write(html.slice(at), true)
  return parser.document
}

/** What the tokenizer is in the middle of. */
interface Unfinished {
  currentToken: { attrs?: object[] } | null
  currentAttr: object
  currentCharacterToken: object | null
}
