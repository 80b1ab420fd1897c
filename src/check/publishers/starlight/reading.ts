import { slug } from 'github-slugger'
import { ATTRIBUTE_LIST, type HeadingRules, idsByRules, skippingTaken, withDashes } from '../headings.js'
import type { Reading } from '../reading.js'

export interface Options {
  /** Whether a plugin reads `{#id}`. */
  hasExplicitIds?: boolean
  keepsDashes?: boolean
}

export function reading({ hasExplicitIds, keepsDashes }: Options): Reading {
  const rules: HeadingRules = {
    attributes: hasExplicitIds ? ATTRIBUTE_LIST : undefined,
    // Smart punctuation makes a dash of exactly two hyphens.
    slug: (text, source) => slug(keepsDashes ? text : withDashes(text, source, /(?<!-)--(?!-)/g)),
    numbering: skippingTaken,
  }
  return {
    headingIds: (headings) =>
      idsByRules(headings, rules).map(({ id, isExplicit }) => ({ id: id.replace(/-$/, ''), isExplicit })),
    // Since Astro 6, a `-` at the end stays.
    otherIds: ({ outline }) =>
      idsByRules(outline.headings, rules).flatMap(({ id }) => (id.endsWith('-') ? id : [])),
  }
}
