// The headings, ids and links of Markdown. They are scanned for, at a tenth of the cost of parsing the document.
import { COST, nodeMeter } from '../../limits.js'
import type { DocumentOptions } from '../../types.js'
import { frontMatterOf } from './front-matter.js'
import { githubSlugger } from './github-ids.js'
import { scanBlocks } from './scan/blocks.js'
import type { Dialect } from './scan/dialect.js'
import type { Outline, OutlineId } from './scan/outline-types.js'
import { Outliner } from './scan/outliner.js'
import { LINE_COST, lineStartsOf } from './source-map.js'

export type { Dialect } from './scan/dialect.js'
export type {
  CodeBlock,
  Heading,
  Outline,
  OutlineLink,
  OutlineLinkKind,
  UndefinedReference,
} from './scan/outline-types.js'

/** With a space for the character at each offset. */
function blankedAt(text: string, offsets: number[]): string {
  let done = 0
  const parts = offsets.map((offset) => {
    const part = text.slice(done, offset)
    done = offset + 1
    return part
  })
  return [...parts, text.slice(done)].join(' ')
}

export function outlineOf(markdown: string, options: Dialect & DocumentOptions = {}): Outline {
  const spend = nodeMeter(options)
  spend(markdown.length * COST.character)
  const lineStarts = lineStartsOf(markdown)
  spend(lineStarts.length * LINE_COST)
  const frontMatter = frontMatterOf(markdown)
  const outline: Outline = {
    headings: [],
    ids: [],
    links: [],
    undefinedReferences: [],
    code: [],
    comments: [],
    frontMatter: frontMatter?.text,
  }

  // Each change keeps the length, so that every offset is the source's.
  let text = markdown.includes('\r') ? markdown.replace(/\r(?!\n)/g, '\n') : markdown
  const scanned = scanBlocks(text, frontMatter?.whole.length ?? (lineStarts[0] as number), options)
  if (scanned.quoteMarks.length > 0) text = blankedAt(text, scanned.quoteMarks)
  new Outliner(text, lineStarts, options, spend, outline).read(scanned)

  const idFor = githubSlugger()
  for (const heading of outline.headings) heading.id = idFor(heading.text)
  return outline
}

/** Headings and ids together, in the file's order. */
export const anchorsOf = ({ headings, ids }: Outline): OutlineId[] =>
  [...headings.filter(({ id }) => id), ...ids].sort((a, b) => a.start - b.start)
