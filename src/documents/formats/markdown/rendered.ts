import { type Layout, markPreformatted } from '../../../locate/flatten.js'
import { BLOCK_BREAK, countBelow, type Span } from '../../../locate/fold.js'
import { layoutOf } from '../../../locate/markup-layout.js'
import { UNSEEN } from '../../../locate/ruby.js'
import type { TextElement } from '../../../locate/text-elements.js'
import type { TreeNode } from '../../../locate/tree.js'
import { lineStartsOf } from './source-map.js'
import { idsOf, isHeading, type Tag, type Visitor } from './visitor.js'
import { type WalkOptions, walkMarkdown } from './walk.js'

/** A heading, or an element with an id. */
export interface RenderedElement {
  inText: Span
  inSource: Span
}

interface OpenElement extends RenderedElement {
  name: string
  tag: Tag
  /** None if it is not rendered. */
  layout: Layout | undefined
}

const TOP: Layout = { block: true, visible: true, preformatted: false }
const VOID = new Set('area base br col embed hr img input link meta source track wbr'.split(' '))
/** How many unclosed elements a closing tag looks past. */
const MAX_UNCLOSED = 32

const asElement = ({ name, attributes = [] }: Tag): TreeNode => ({
  nodeType: 1,
  nodeValue: null,
  localName: name,
  parentNode: null,
  firstChild: null,
  nextSibling: null,
  getAttribute: (key) => attributes.find((attribute) => attribute.name === key)?.value ?? null,
})

/** The flat text of rendered Markdown, with the place in the source of each piece of it. */
export class Rendered implements Visitor {
  flat = ''
  /** By their start in the source. */
  readonly elements = new Map<number, RenderedElement>()
  readonly #all: OpenElement[] = []
  readonly #open: OpenElement[] = []
  readonly #pieces = {
    starts: [] as number[],
    ends: [] as number[],
    sources: [] as number[],
    sourceEnds: [] as number[],
  }

  constructor(markdown: string, options?: WalkOptions) {
    walkMarkdown(markdown, lineStartsOf(markdown), this, options)
    for (const { name } of this.#open.toReversed()) this.close(name, markdown.length)
  }

  get #layout(): Layout | undefined {
    return this.#open.length ? this.#open.at(-1)?.layout : TOP
  }

  open(tag: Tag): void {
    const { name, start } = tag
    const layout = this.#layout && layoutOf(asElement(tag), this.#layout)
    if (layout?.block) this.flat += BLOCK_BREAK
    if (name === 'br') this.flat += '\n'
    const { length } = this.flat
    const element = {
      name,
      tag,
      layout,
      inText: { start: length, end: length },
      inSource: { start, end: start },
    }
    if (isHeading(name) || idsOf(tag).length) this.elements.set(start, element)
    this.#all.push(element)
    if (!VOID.has(name)) this.#open.push(element)
  }

  close(name: string, end: number): void {
    const nearest = this.#open.slice(-MAX_UNCLOSED)
    const index = nearest.findLastIndex((element) => element.name === name)
    for (const element of index < 0 ? [] : this.#open.splice(index - nearest.length)) {
      element.inText.end = this.flat.length
      element.inSource.end = end
      if (element.layout?.block) this.flat += BLOCK_BREAK
    }
  }

  text(text: string, start: number, end: number): void {
    if (!this.#layout?.visible) return
    this.#pieces.starts.push(this.flat.length)
    this.flat += this.#layout.preformatted ? markPreformatted(text) : text.replace(/[\t\n\f\r]/g, ' ')
    this.#pieces.ends.push(this.flat.length)
    this.#pieces.sources.push(start)
    this.#pieces.sourceEnds.push(end)
  }

  /** An entity or an escape is taken whole. */
  inSource({ start, end }: Span): Span {
    const { starts, ends, sources, sourceEnds } = this.#pieces
    const placeOf = (offset: number, piece: number): number => {
      const sourceEnd = sourceEnds[piece] ?? 0
      if (offset >= (ends[piece] ?? 0)) return sourceEnd
      return Math.min(sourceEnd, (sources[piece] as number) + offset - (starts[piece] as number))
    }
    return {
      start: placeOf(start, countBelow(starts, start + 1) - 1),
      end: placeOf(end, countBelow(starts, end) - 1),
    }
  }

  /** What a part of the source is rendered as. */
  inText({ start, end }: Span): Span {
    const { starts, ends, sources } = this.#pieces
    const placeOf = (offset: number): number => {
      const piece = countBelow(sources, offset + 1) - 1
      if (piece < 0) return 0
      return Math.min(ends[piece] as number, (starts[piece] as number) + offset - (sources[piece] as number))
    }
    return { start: placeOf(start), end: placeOf(end) }
  }

  textElements(): TextElement[] {
    return this.#all.map(({ tag, inText }) => ({ element: asElement(tag), ...inText }))
  }

  withoutRuby(): string {
    let text = ''
    for (const {
      name,
      inText: { start, end },
    } of this.#all)
      if (name === 'rt' && start >= text.length)
        text += this.flat.slice(text.length, start) + UNSEEN.repeat(end - start)
    return text + this.flat.slice(text.length)
  }
}
