import { type Dialect, type Heading, outlineOf } from '../../documents/formats/markdown/outline.js'
import { extensionOf } from '../workspace/paths.js'
import type { HeadingId } from './headings.js'
import { Scanned } from './scanned.js'

/** A link in a generator's own syntax, and the offset at which it is written. */
export interface TemplateLink {
  href: string
  start: number
}

/** How a generator or a host reads one Markdown file. It may run in a worker, and sees no other file. */
export interface MarkdownReading {
  dialect?: Dialect
  /** Respells its own syntax as CommonMark. Every line keeps its length, so that places hold. */
  prepare?(text: string): string
  /** One for each heading. */
  headingIds(headings: Heading[]): HeadingId[]
  /** The ids that it gives besides. */
  otherIds?(page: Scanned): string[]
  links?(page: Scanned): TemplateLink[]
}

export function scan(text: string, path: string, { dialect, prepare }: MarkdownReading): Scanned {
  const isMdx = dialect?.isMdx || extensionOf(path) === '.mdx'
  return new Scanned(text, outlineOf(prepare?.(text) ?? text, { ...dialect, isMdx }))
}

export const idsIn = (page: Scanned, reading: MarkdownReading): string[] =>
  [...reading.headingIds(page.outline.headings), ...page.outline.ids]
    .map(({ id }) => id)
    .concat(reading.otherIds?.(page) ?? [])
    .filter(Boolean)
