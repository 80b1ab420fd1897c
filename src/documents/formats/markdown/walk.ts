import type { Token } from 'markdown-it'
import { COST, type NodeMeter, nodeMeter } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'
import { destinationAt, visitInline, type Walk } from './inline.js'
import { type Dialect, parserFor } from './parser.js'
import { visitHtml } from './raw-html.js'
import { mapBlock, mapCell } from './source-map.js'
import type { Destination, Tag, Visitor } from './visitor.js'

export interface WalkOptions extends Dialect, DocumentOptions {
  /** The text is all HTML, as a notebook's output may be. */
  isHtml?: boolean
  /** For texts that share one limit, as a notebook's cells do. */
  spend?: NodeMeter
}

/** YAML between `---` lines, or TOML between `+++` lines. */
const FRONT_MATTER = /^\ufeff?(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?![\r\n])(.*?)^(?:\1|\.\.\.)[ \t]*$/msy
const DEFINITION_LABEL = /\[(?:\\.|[^\]\\])*\]:[ \t]*(?:(?:\r\n?|\n)[ \t>]*)?/gs
/** In nodes. The parser keeps five numbers for each line, and each line of code is a piece of text. */
const LINE_COST = 1 / 2
const MAY_HOLD_LINK = /[[<]|:\/\//
const MAY_HOLD_TAG = /<\/?[a-z]/i

/** The text between the fences, and the whole with them. */
export function frontMatterOf(source: string): { text: string; whole: string } | undefined {
  FRONT_MATTER.lastIndex = 0
  const match = FRONT_MATTER.exec(source)
  return match ? { text: match[2] as string, whole: match[0] } : undefined
}

/** Front matter leaves only its line endings, so that lines keep their numbers. */
function bodyOf(source: string): string {
  const skipped = frontMatterOf(source)?.whole ?? (source[0] === '\ufeff' ? '\ufeff' : '')
  return skipped.replace(/[^\r\n]+/g, ' ').replace(/^ $/, '') + source.slice(skipped.length)
}

function definitionAt(lineStart: number, source: string, { parser }: Walk): Destination {
  DEFINITION_LABEL.lastIndex = lineStart
  DEFINITION_LABEL.test(source)
  const destination = destinationAt(parser, source, DEFINITION_LABEL.lastIndex)
  return { kind: 'definition', at: destination.start, ...destination }
}

function tagOf(token: Token, next: Token | undefined, start: number): Tag {
  const name = token.tag
  if (token.type === 'heading_open') return { name, start, source: next?.content ?? '' }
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
  const walk: Walk = { parser: parserFor(options), env: { spend }, definitions: new Map(), visitor }
  const tokens = walk.parser.parse(bodyOf(source), walk.env)
  const startOf = (line: number): number => lineStarts[line] ?? source.length
  for (const { type, meta, map } of tokens) {
    if (type === 'reference_definition' && !walk.definitions.has(meta?.label as string))
      walk.definitions.set(meta?.label as string, definitionAt(startOf(map?.[0] ?? 0), source, walk))
  }

  // Closing tokens and table cells have no lines of their own.
  let lines = [0, 0]
  let nextCell = 0
  for (const [index, token] of tokens.entries()) {
    const { type, content } = token
    if (token.map) lines = token.map
    const [line, endLine] = lines as [number, number]
    if (type === 'tr_open') nextCell = startOf(line)

    if (token.nesting > 0) visitor.open(tagOf(token, tokens[index + 1], startOf(line)))
    else if (token.nesting < 0) visitor.close(token.tag, startOf(endLine))
    else if (type === 'reference_definition') visitor.link?.(definitionAt(startOf(line), source, walk))
    else if (type === 'html_block') {
      if (visitor.wantsText() || MAY_HOLD_TAG.test(content))
        visitHtml(content, mapBlock(content, source, lineStarts, line), visitor, spend)
    } else if (type === 'inline') {
      const cell = token.map ? undefined : mapCell(content, source, nextCell)
      if (cell) nextCell = cell(content.length)
      if (visitor.wantsText() || MAY_HOLD_LINK.test(content))
        visitInline(content, cell ?? mapBlock(content, source, lineStarts, line), walk)
    } else if (visitor.wantsText()) {
      const toSource = mapBlock(content, source, lineStarts, type === 'fence' ? line + 1 : line)
      visitor.open({ name: 'pre', start: startOf(line) })
      for (const { 0: code, index: at } of content.matchAll(/[^\n]*\n|[^\n]+/g))
        visitor.text(code, toSource(at), toSource(at) + code.length)
      visitor.close('pre', startOf(endLine))
    }
  }
}
