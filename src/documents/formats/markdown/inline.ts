import type { MarkdownIt, Token } from 'markdown-it'
import { COST, MIB, type NodeMeter } from '../../limits.js'
import { visitHtml } from './raw-html.js'
import type { ToSource } from './source-map.js'
import type { Visitor } from './visitor.js'

/** What all blocks of a document share. */
export interface Walk {
  parser: MarkdownIt
  env: { spend: NodeMeter }
  visitor: Visitor
}

/** The text and tags of a paragraph, heading or table cell. */
export function visitInline(content: string, toSource: ToSource, walk: Walk): void {
  const { parser, visitor } = walk
  // The parser may build a block's text a character at a time, which tells in a very long one.
  if (content.length > MIB) walk.env.spend(content.length * COST.character)
  const tokens: Token[] = []
  parser.inline.parse(content, parser, walk.env, tokens)
  let textEnd = 0
  const visitText = (text: string, from: number, length = text.length): void => {
    textEnd = from + length
    if (text) visitor.text(text, toSource(from), toSource(textEnd - 1) + 1)
  }

  for (const [index, token] of tokens.entries()) {
    const isBareLink =
      token.type === 'text' &&
      tokens[index - 1]?.type === 'link_open' &&
      tokens[index - 1]?.markup === 'linkify'
    const at = isBareLink ? textEnd : (token.map?.[0] ?? textEnd)
    switch (token.type) {
      case 'text':
        // The tokens of a run of `*`, and those of an autolink, share one position.
        visitText(token.content, content.indexOf(token.content, Math.max(textEnd, at)))
        break
      case 'text_special':
        visitText(token.content, at, token.markup.length)
        break
      case 'code_inline': {
        const from = at + token.markup.length
        const isPadded = !content.startsWith(token.markup, from + token.content.length)
        visitText(token.content, isPadded ? from + 1 : from)
        break
      }
      case 'softbreak':
        visitText('\n', at)
        break
      case 'hardbreak':
        visitor.open({ name: 'br', start: toSource(at) })
        break
      case 's_open':
        visitor.open({ name: 's', start: toSource(textEnd) })
        break
      case 's_close':
        visitor.close('s', toSource(textEnd))
        break
      case 'footnote_use':
        visitor.open({
          name: 'sup',
          start: toSource(at),
          attributes: [{ name: 'id', value: `fnref-${token.info}` }],
        })
        visitText(token.content, at, '[^]'.length + token.info.length)
        visitor.close('sup', toSource(textEnd))
        break
      case 'html_inline':
        visitHtml(token.content, (offset) => toSource(at + offset), visitor, walk.env.spend)
    }
  }
}
