import { type Token, Tokenizer, TokenizerMode } from 'parse5'
import { COST, type NodeMeter } from '../../limits.js'
import type { ToSource } from './source-map.js'
import type { Visitor } from './visitor.js'

const LINK_ATTRIBUTES = new Set(['href', 'src', 'srcset', 'poster'])
const RAW_TEXT = new Set(['script', 'style', 'textarea'])
const SRCSET_CANDIDATE = /([^\s,](?:\S*[^\s,])?)[^,]*/g

function visitLinks(tag: Token.TagToken, html: string, toSource: ToSource, visitor: Visitor): void {
  const report = (href: string, from: number, to: number): void => {
    const start = toSource(from)
    visitor.link?.({ kind: 'html', href, at: start, start, end: to > from ? toSource(to - 1) + 1 : start })
  }
  for (const { name, value } of tag.attrs) {
    const place = LINK_ATTRIBUTES.has(name) && tag.location?.attrs?.[name]
    // In MDX, braces hold an expression.
    if (!place || value.startsWith('{')) continue
    const [, lead, quote, rest = ''] =
      /^([^=]*=\s*(["']?)\s*)(.*)/s.exec(html.slice(place.startOffset, place.endOffset)) ?? []
    if (lead === undefined) continue
    const from = place.startOffset + lead.length
    const written = (quote ? rest.slice(0, -1) : rest).trimEnd()
    if (name !== 'srcset') report(value.trim(), from, from + written.length)
    else {
      for (const { index, 1: href = '' } of written.matchAll(SRCSET_CANDIDATE))
        report(href.replaceAll('&amp;', '&'), from + index, from + index + href.length)
    }
  }
}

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
        visitLinks(tag, html, toSource, visitor)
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
