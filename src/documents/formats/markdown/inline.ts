import type { MarkdownIt, Token } from 'markdown-it'
import type { Span } from '../../../locate/fold.js'
import { COST, MIB, type NodeMeter } from '../../limits.js'
import { visitHtml } from './raw-html.js'
import type { ToSource } from './source-map.js'
import type { Destination, Visitor } from './visitor.js'

/** What all blocks of a document share. */
export interface Walk {
  parser: MarkdownIt
  env: { spend: NodeMeter }
  /** By normalized label. */
  definitions: Map<string, Destination>
  visitor: Visitor
}

/** The destination at or after `from`, without its angle brackets. */
export function destinationAt(parser: MarkdownIt, text: string, from: number): Span & { href: string } {
  let start = from
  while (/\s/.test(text[start] ?? '')) start++
  const { ok, pos, str } = parser.helpers.parseLinkDestination(text, start, text.length)
  const bracket = text[start] === '<' ? 1 : 0
  return ok ? { href: str, start: start + bracket, end: pos - bracket } : { href: '', start, end: start }
}

function destinationOf(token: Token, content: string, toSource: ToSource, walk: Walk): Destination {
  const [position, limit] = token.map as [number, number]
  const isImage = token.type === 'image'
  const placed = (kind: Destination['kind'], href: string, from: number, to: number): Destination => {
    const start = toSource(from)
    return { kind, href, at: start, start, end: to > from ? toSource(to - 1) + 1 : start }
  }

  const definition = token.meta && walk.definitions.get(token.meta.label as string)
  if (definition) return { ...definition, kind: 'reference', at: toSource(isImage ? position : position - 1) }
  if (token.info === 'auto') {
    const href = token.attrGet('href') as string
    // The parser stands on the `<`, or on the colon of a bare link.
    if (token.markup === 'autolink')
      return placed('autolink', href, position + 1, content.indexOf('>', position))
    const from = position - href.indexOf(':')
    return placed('autolink', href, from, from + href.length)
  }
  const labelEnd = isImage ? position + '!['.length + token.content.length : limit
  const { href, start, end } = destinationAt(walk.parser, content, labelEnd + ']('.length)
  return placed(isImage ? 'image' : 'inline', href, start, end)
}

/** The text, links and tags of a paragraph, heading or table cell. */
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
        break
      case 'link_open':
      case 'image':
        visitor.link?.(destinationOf(token, content, toSource, walk))
    }
  }
}
