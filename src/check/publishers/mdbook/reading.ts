import {
  ATTRIBUTE_LIST,
  counting,
  type HeadingRules,
  idsByRules,
  skippingTaken,
  withDashes,
} from '../headings.js'
import type { MarkdownReading } from '../reading.js'
import { matchesIn } from '../scanned.js'

const TERM = /^[^\s:].*(?=\r?\n(?:\r?\n)? {0,3}: )/gm

const kept = (text: string): string =>
  text
    .trim()
    .replace(/[^\p{Alphabetic}\p{N}_\s-]/gu, '')
    .replace(/\s/g, '-')

const slug = (text: string, source: string): string => kept(withDashes(text, source).toLowerCase())

const NEWEST: HeadingRules = { attributes: ATTRIBUTE_LIST, slug, numbering: skippingTaken }

/** A book does not say which version builds it, so the ids of 0.4 count too. */
const BEFORE_0_5: HeadingRules = {
  attributes: ATTRIBUTE_LIST,
  slug: (text) => kept(text).replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  numbering: counting,
}

export const reading = (): MarkdownReading => ({
  headingIds: (headings) => idsByRules(headings, NEWEST),
  otherIds: (page) => [
    ...idsByRules(page.outline.headings, BEFORE_0_5).map(({ id }) => id),
    ...matchesIn(page, TERM).map(([term]) => slug(term, term)),
    // 0.4 gives a footnote its bare label for an id.
    ...page.outline.ids.flatMap(({ id }) => /^fn-(.+)/.exec(id)?.[1] ?? []),
  ],
})
