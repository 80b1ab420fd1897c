import { slug } from 'github-slugger'
import { idsByRules, NO_ID, skippingTaken, withPictureText } from '../headings.js'
import type { MarkdownReading } from '../reading.js'

const EXPLICIT_ID = /(?:\{#[^{}]+\}|\{\/\*\s*#[^{}]*\*\/\}|<!--\s*#[^<>]*-->)$/
/** A formatter writes `{#a\_b}`, and MDX takes `\{#a\}`. */
const ESCAPE = /\\(?=[_*]|$)/g

export interface DocusaurusOptions {
  /** Whether a `.md` file is CommonMark and not MDX. */
  isCommonMark?: boolean
  keepsCase?: boolean
}

export const reading = ({ isCommonMark, keepsCase }: DocusaurusOptions): MarkdownReading => ({
  dialect: { isMdx: !isCommonMark, proseFences: /^mdx-code-block\b/ },
  prepare: withPictureText,
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: EXPLICIT_ID,
      slug: (text) => slug(text, keepsCase),
      numbering: skippingTaken,
    }).map((id, index) => (headings[index]?.level === 1 ? NO_ID : { ...id, id: id.id.replace(ESCAPE, '') })),
})
