import type { Token } from 'markdown-it'
import { COST, type NodeMeter, nodeMeter } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'
import { frontMatterOf } from './front-matter.js'
import { visitInline, type Walk } from './inline.js'
import { markdownParser, mdxParser } from './parser.js'
import { visitHtml } from './raw-html.js'
import { LINE_COST, mapBlock, mapCell } from './source-map.js'
import type { Tag, Visitor } from './visitor.js'

export interface WalkOptions extends DocumentOptions {
  /** The text is all HTML, as a notebook's output may be. */
  isHtml?: boolean
  isMdx?: boolean
  /** For texts that share one limit, as a notebook's cells do. */
  spend?: NodeMeter
}

/** Front matter leaves only its line endings, so that lines keep their numbers. */
function bodyOf(source: string): string {
  const skipped = frontMatterOf(source)?.whole ?? (source[0] === '\ufeff' ? '\ufeff' : '')
  return skipped.replace(/[^\r\n]+/g, ' ').replace(/^ $/, '') + source.slice(skipped.length)
}

function tagOf(token: Token, start: number): Tag {
  const name = token.tag
  if (token.type === 'footnote_open')
    return { name, start, attributes: [{ name: 'id', value: `fn-${token.info}` }] }
  return { name, start }
}

/** Reads GitHub Flavored Markdown, and tells the visitor what it would render. */
export function walkMarkdown(
  text: string,
  lineStarts: number[],
  visitor: Visitor,
  options: WalkOptions = {},
): void {
  const { spend = nodeMeter(options) } = options
  spend(text.length * COST.character + lineStarts.length * LINE_COST)
  const source = text.replaceAll('\0', '\ufffd')
  if (options.isHtml) {
    visitHtml(source, (offset) => offset, visitor, spend)
    return
  }
  const walk: Walk = { parser: options.isMdx ? mdxParser() : markdownParser(), env: { spend }, visitor }
  const tokens = walk.parser.parse(bodyOf(source), walk.env)
  const startOf = (line: number): number => lineStarts[line] ?? source.length

  // Closing tokens and table cells have no lines of their own.
  let lines = [0, 0]
  let nextCell = 0
  for (const token of tokens) {
    const { type, content } = token
    if (token.map) lines = token.map
    const [line, endLine] = lines as [number, number]
    if (type === 'tr_open') nextCell = startOf(line)

    if (token.nesting > 0) visitor.open(tagOf(token, startOf(line)))
    else if (token.nesting < 0) visitor.close(token.tag, startOf(endLine))
    else if (type === 'html_block')
      visitHtml(content, mapBlock(content, source, lineStarts, line), visitor, spend)
    else if (type === 'inline') {
      const cell = token.map ? undefined : mapCell(content, source, nextCell)
      if (cell) nextCell = cell(content.length)
      visitInline(content, cell ?? mapBlock(content, source, lineStarts, line), walk)
    } else if (type !== 'reference_definition') {
      const toSource = mapBlock(content, source, lineStarts, type === 'fence' ? line + 1 : line)
      visitor.open({ name: 'pre', start: startOf(line) })
      for (const { 0: code, index: at } of content.matchAll(/[^\n]*\n|[^\n]+/g))
        visitor.text(code, toSource(at), toSource(at) + code.length)
      visitor.close('pre', startOf(endLine))
    }
  }
}
