import { slug } from 'github-slugger'
import { attributeIds, idsByRules, skippingTaken } from '../headings.js'
import type { MarkdownReading } from '../reading.js'
import type { Scanned } from '../scanned.js'
import { lettersOf } from '../site/plugins.js'
import type { Addition } from '../site/site.js'

// `{#id}`, `{/* #id */}`, `{/*id*/}` and `[#id]`: the ways in which generators let a heading name its id.
const EXPLICIT_ID = /\\?(?:\{:?\s*#|\{\/\*\s*#?|\[#)([^\s{}[\]*]+)[^{}[\]]*[}\]]$/
const FRAME = /^(app|root|main|content|main-content|header|footer|comments)$/

/** The ids that some generator would give. */
export const reading: MarkdownReading = {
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

/** Some generators put the headings above a heading before its id, as in `Options-port`. */
export function underParents({ outline }: Scanned, reason: string): Addition {
  const trail: string[] = []
  const ids = new Set<string>()
  for (const { level, text } of outline.headings) {
    trail.length = level
    trail.push(lettersOf(text))
    ids.add(trail.join('')).add(trail.slice(2).join(''))
  }
  return { reason, affects: (id) => ids.has(lettersOf(id)) }
}

/** A layout has ids of its own, and may make a section of an entry in the front matter. It may write all of a page. */
export function byLayout({ outline }: Scanned, isWritten: boolean): Addition[] {
  const keys = new Set(outline.frontMatter?.match(/^[\w-]+(?=:)/gm)?.map(lettersOf))
  return [
    {
      reason: 'A layout may write the section',
      affects: (id) => isWritten || FRAME.test(id) || keys.has(lettersOf(id)),
    },
  ]
}
