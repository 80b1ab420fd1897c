import { slug } from 'github-slugger'
import { attributeIds, idsByRules, skippingTaken } from '../headings.js'
import type { Reading } from '../reading.js'

// `{#id}`, `{/* #id */}`, `{/*id*/}` and `[#id]`: the ways in which generators let a heading name its id.
const EXPLICIT_ID = /\\?(?:\{:?\s*#|\{\/\*\s*#?|\[#)([^\s{}[\]*]+)[^{}[\]]*[}\]]$/

/** The ids that some generator would give. */
export const reading: Reading = {
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: /\s\{[^{}]*\}$|\s\[[#!][^[\]]*\]$/,
      slug: (text) => slug(text.trim()),
      numbering: skippingTaken,
    }),
  otherIds: (page) => [
    ...attributeIds(page),
    ...page.outline.headings.flatMap(({ source = '' }) => EXPLICIT_ID.exec(source)?.[1] ?? []),
  ],
}
