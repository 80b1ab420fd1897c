import { type Token, Tokenizer, TokenizerMode } from 'parse5'
import { COST, type NodeMeter } from '../../limits.js'
import type { ToSource } from './source-map.js'
import type { Visitor } from './visitor.js'

const RAW_TEXT = new Set(['script', 'style', 'textarea'])

/** HTML in Markdown comes in pieces that open and close each other, so it is read as tags and not as a tree. */
export function visitHtml(html: string, toSource: ToSource, visitor: Visitor, spend: NodeMeter): void {
  const startOf = ({ location }: Token.Token): number => toSource(location?.startOffset ?? 0)
  const endOf = ({ location }: Token.Token): number => toSource((location?.endOffset ?? 0) - 1) + 1
  const onText = (token: Token.CharacterToken): void =>
    visitor.text(token.chars, startOf(token), endOf(token))
  const ignore = (): void => {}
  const tokenizer: Tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag(tag) {
        spend(COST.htmlElement + tag.attrs.length * COST.attribute)
        visitor.open({ name: tag.tagName, start: startOf(tag), attributes: tag.attrs })
        if (tag.selfClosing) visitor.close(tag.tagName, endOf(tag))
        else if (RAW_TEXT.has(tag.tagName)) tokenizer.state = TokenizerMode.RAWTEXT
      },
      onEndTag: (tag) => visitor.close(tag.tagName, endOf(tag)),
      onCharacter: onText,
      onWhitespaceCharacter: onText,
      onNullCharacter: ignore,
      onComment: ignore,
      onDoctype: ignore,
      onEof: ignore,
    },
  )
  tokenizer.write(html, true)
}
