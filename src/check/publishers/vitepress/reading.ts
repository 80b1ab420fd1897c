import {
  ATTRIBUTE_LIST,
  attributeIds,
  idsByRules,
  inHeadingLines,
  skippingTaken,
  withoutEmojiCodes,
  withPictureText,
} from '../headings.js'
import type { MarkdownReading } from '../reading.js'

export const slugOf = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\0-\x1f]/g, '')
    .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
    .replace(/^-|-$/g, '')
    .replace(/^\d/, '_$&')
    .toLowerCase()

export interface VitePressOptions {
  /** Whether the description of a picture is a part of its heading's text, as from version 2. */
  readsPictures?: boolean
}

export const reading = ({ readsPictures }: VitePressOptions): MarkdownReading => ({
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
        slugOf(withoutEmojiCodes(readsPictures ? text.replaceAll('¡', '') : text, source)),
      numbering: skippingTaken,
      reservesExplicit: 'once-seen',
    }),
})
