import {
  ATTRIBUTE_LIST,
  attributeIds,
  idsByRules,
  inHeadingLines,
  NO_ID,
  skippingTaken,
  withoutEmojiCodes,
  withPictureText,
} from '../headings.js'
import type { MarkdownReading } from '../reading.js'

/** The steps of the usual rule for slugs that a site leaves out. */
export interface SlugRule {
  keepsCase?: boolean
  keepsEnds?: boolean
}

export function slugOf(text: string, { keepsCase, keepsEnds }: SlugRule): string {
  const joined = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\0-\x1f]/g, '')
    .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
  const slug = (keepsEnds ? joined : joined.replace(/^-|-$/g, '')).replace(/^\d/, '_$&')
  return keepsCase ? slug : slug.toLowerCase()
}

export interface VitePressOptions {
  /** Whether the description of a picture is a part of its heading's text, as from version 2. */
  readsPictures?: boolean
  /** With `unknown`, only explicit ids can be told. */
  slugs?: SlugRule | 'unknown'
}

export const reading = ({ readsPictures, slugs = {} }: VitePressOptions): MarkdownReading => ({
  // An entity goes into an id by its name.
  prepare: (text) =>
    inHeadingLines(readsPictures ? withPictureText(text) : text, (line) =>
      line.replace(/&(#?\w+);/g, ',$1,'),
    ),
  otherIds: attributeIds,
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: ATTRIBUTE_LIST,
      slug: (text, source) =>
        slugOf(
          withoutEmojiCodes(readsPictures ? text.replaceAll('¡', '') : text, source),
          slugs === 'unknown' ? {} : slugs,
        ),
      numbering: skippingTaken,
      reservesExplicit: 'once-seen',
    }).map((id) => (slugs === 'unknown' && !id.isExplicit ? NO_ID : id)),
})
