import Slugger from 'github-slugger'
import { countBelow, type Span } from '../../../locate/fold.js'
import { lineStartsOf } from './source-map.js'
import type { Destination, Tag } from './visitor.js'
import { frontMatterOf, type WalkOptions, walkMarkdown } from './walk.js'

export interface Heading extends Span {
  level: number
  line: number
  /** As it is rendered: no markup, tags or images, and not trimmed. */
  text: string
  /** Its Markdown, without the `#` marks. A heading that is written as HTML has none. */
  source: string | undefined
  /** The id that GitHub gives it, without `user-content-`. */
  id: string
}

/** An `id`, the `name` of an `a`, or a footnote's `fn-label` or `fnref-label`. */
export interface ElementId {
  id: string
  line: number
  start: number
}

export interface Link extends Omit<Destination, 'at'> {
  /** Of the destination, or of a reference's use. Both are from 1. */
  line: number
  column: number
}

/** What links can point at in a Markdown file, and the links in it. Each list is in the file's order. */
export interface Outline {
  headings: Heading[]
  ids: ElementId[]
  links: Link[]
  frontMatter: string | undefined
}

export const isHeading = (name: string): boolean => /^h[1-6]$/.test(name)

export const idsOf = ({ name: element, attributes = [] }: Tag): string[] =>
  attributes
    .filter(({ name, value }) => value && (name === 'id' || (name === 'name' && element === 'a')))
    .map(({ value }) => value)

export function outlineOf(markdown: string, options?: WalkOptions): Outline {
  const outline: Outline = { headings: [], ids: [], links: [], frontMatter: frontMatterOf(markdown)?.text }
  const lineStarts = lineStartsOf(markdown)
  const lineAt = (offset: number): number => countBelow(lineStarts, Math.min(offset + 1, markdown.length))
  let heading: Heading | undefined

  walkMarkdown(
    markdown,
    lineStarts,
    {
      wantsText: () => !!heading,
      open(tag) {
        const { name, start, source } = tag
        if (tag.attributes) for (const id of idsOf(tag)) outline.ids.push({ id, line: lineAt(start), start })
        if (!isHeading(name)) return
        heading = { level: Number(name[1]), line: lineAt(start), text: '', source, id: '', start, end: start }
        outline.headings.push(heading)
      },
      close(name, end) {
        if (!heading || !isHeading(name)) return
        heading.end = end
        heading = undefined
      },
      text(text) {
        if (heading) heading.text += text
      },
      link({ kind, href, at, start, end }) {
        const line = lineAt(at)
        outline.links.push({
          kind,
          href,
          line,
          column: at - (lineStarts[line - 1] as number) + 1,
          start,
          end,
        })
      },
    },
    options,
  )
  const slugger = new Slugger()
  for (const found of outline.headings) found.id = slugger.slug(found.text)
  return outline
}

/** Headings and ids together, in the file's order. */
export const anchorsOf = ({ headings, ids }: Outline): ElementId[] =>
  [...headings.filter(({ id }) => id), ...ids].sort((a, b) => a.start - b.start)

/** Each destination once, where it is written: a reference's is in its definition. */
export const writtenLinks = ({ links }: Outline): Link[] =>
  links.filter(({ kind }) => kind !== 'reference').sort((a, b) => a.start - b.start)
