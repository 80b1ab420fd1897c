import createParser, { type Env, type MarkdownIt, type Token } from 'markdown-it'
import type { NodeMeter } from '../../limits.js'
import { once } from '../../once.js'
import { footnotes } from './footnotes.js'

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

function create(): MarkdownIt {
  const parser = createParser({ html: true, linkify: true }).use(footnotes).use(inlinePositions).use(metering)
  // Nothing is rendered, so every link counts, as it is written.
  parser.validateLink = () => true
  parser.normalizeLink = parser.normalizeLinkText = (link) => link
  // Inline content is parsed block by block, and only where it is needed.
  parser.core.ruler.enableOnly(['normalize', 'block'])
  return parser
}

export const markdownParser = once(create)

/** In MDX, indented lines and those after a tag are still Markdown. */
export const mdxParser = once(() => create().disable(['code', 'html_block']))
