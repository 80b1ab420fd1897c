import createParser, { type Env, type MarkdownIt, type Token } from 'markdown-it'
import type { NodeMeter } from '../../limits.js'
import { footnotes } from './footnotes.js'

/** Where a site generator's Markdown differs from GitHub's. */
export interface Dialect {
  /** `false` where indented lines are prose, as in MDX. */
  indentedCode?: boolean | undefined
  /** `false` where the lines after a tag are still Markdown, as in MDX. */
  htmlBlocks?: boolean | undefined
}

/** markdown-it gives only blocks a `map`. This gives each inline token one: where the parser stood, and its limit. */
function inlinePositions({ inline }: MarkdownIt): void {
  inline.State = class extends inline.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      const token = super.push(type, tag, nesting)
      token.map = [this.pos, this.posMax]
      return token
    }

    override pushPending(): Token {
      const token = super.pushPending()
      token.map = [this.src.lastIndexOf(token.content, this.pos - token.content.length), this.posMax]
      return token
    }
  }
  // Joined text would lose its first position.
  inline.ruler2.disable('fragments_join')
}

const meterOf = (env: Env): NodeMeter => env.spend as NodeMeter

/** Counts each token as it is made. */
function metering({ block, inline }: MarkdownIt): void {
  block.State = class extends block.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      meterOf(this.env)(1)
      return super.push(type, tag, nesting)
    }
  }
  inline.State = class extends inline.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      meterOf(this.env)(this.pending ? 2 : 1)
      return super.push(type, tag, nesting)
    }
  }
}

function create({ indentedCode = true, htmlBlocks = true }: Dialect): MarkdownIt {
  const parser = createParser({ html: true, linkify: true }).use(footnotes).use(inlinePositions).use(metering)
  // Nothing is rendered, so every link counts, as it is written.
  parser.validateLink = () => true
  parser.normalizeLink = parser.normalizeLinkText = (link) => link
  // Inline content is parsed block by block, and only where it is needed.
  parser.core.ruler.enableOnly(['normalize', 'block'])
  if (!indentedCode) parser.disable('code')
  if (!htmlBlocks) parser.disable('html_block')
  return parser
}

const parsers = new Map<string, MarkdownIt>()

export function parserFor(dialect: Dialect): MarkdownIt {
  const key = `${dialect.indentedCode} ${dialect.htmlBlocks}`
  if (!parsers.has(key)) parsers.set(key, create(dialect))
  return parsers.get(key) as MarkdownIt
}
