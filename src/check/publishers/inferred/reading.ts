import { slug } from 'github-slugger'
import type { Heading } from '../../../documents/formats/markdown/outline.js'
import { lettersOf } from '../../words.js'
import { attributeIds, idsByRules, skippingTaken } from '../headings.js'
import type { MarkdownReading } from '../reading.js'
import type { Scanned } from '../scanned.js'
import type { Addition } from '../site/site.js'

// `{#id}`, `{/* #id */}`, `{/*id*/}`, `[#id]`, `[[id]]` and `<!-- #id -->`: the ways in which generators let a heading name its id.
const EXPLICIT_ID =
  /\\?(?:\{:?\s*#|\{\/\*\s*#?|\[#|\[\[|<!--\s*#)([^\s{}[\]*\\]{1,200})[^{}[\]]{0,200}(?:\]\]|[}\]]|-->)$/

const DOCSIFY_ID = / :id=(\S+)$/

export const explicitIds = (headings: Heading[]): string[] =>
  headings.flatMap(({ source = '' }) => (EXPLICIT_ID.exec(source) ?? DOCSIFY_ID.exec(source))?.[1] ?? [])

/** The ids that some generator would give. */
export const reading: MarkdownReading = {
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: /\s\{[^{}]*\}$|\{\w+="[^{}]*\}$|\s\[[#!][^[\]]*\]$/,
      slug: (text) => slug(text.trim()),
      numbering: skippingTaken,
    }).map((usual, at) => {
      const [id] = explicitIds([headings[at] as Heading])
      return id === undefined || usual.isExplicit ? usual : { id, isExplicit: true }
    }),
  otherIds: (page) => [...attributeIds(page), ...explicitIds(page.outline.headings)],
}

/** A layout may make a section of an entry in the front matter. It may write all of a page. */
export function byLayout({ outline }: Scanned, isWritten: boolean, reason: string): Addition {
  const keys = new Set(outline.frontMatter?.match(/^[\w-]+(?=:)/gm)?.map(lettersOf))
  return { reason, affects: (id) => isWritten || keys.has(lettersOf(id)) }
}
