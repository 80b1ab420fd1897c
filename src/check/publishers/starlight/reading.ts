import { slug } from 'github-slugger'
import { ATTRIBUTE_LIST, type HeadingRules, idsByRules, skippingTaken, withDashes } from '../headings.js'
import type { MarkdownReading } from '../reading.js'

export interface StarlightOptions {
  /** Whether a plugin reads `{#id}`. */
  hasExplicitIds?: boolean
  keepsDashes?: boolean
  /** Whether a `-` at the end of an id goes, as before Astro 6. If that is not known, both spellings pass. */
  trimsIds?: boolean | undefined
}

export function reading({ hasExplicitIds, keepsDashes, trimsIds }: StarlightOptions): MarkdownReading {
  const rules: HeadingRules = {
    attributes: hasExplicitIds ? ATTRIBUTE_LIST : undefined,
    // Smart punctuation makes a dash of exactly two hyphens.
    slug: (text, source) => slug(keepsDashes ? text : withDashes(text, source, /(?<!-)--(?!-)/g)),
    numbering: skippingTaken,
  }
  return {
    headingIds: (headings) =>
      idsByRules(headings, rules).map(({ id, isExplicit }) => ({
        // In MDX, an id is written `\{#id\}`.
        id: id.replace(trimsIds === false ? /\\$/ : /[-\\]$/, ''),
        isExplicit,
      })),
    otherIds: ({ outline }) =>
      trimsIds === undefined
        ? idsByRules(outline.headings, rules).flatMap(({ id }) => (id.endsWith('-') ? id : []))
        : [],
  }
}
