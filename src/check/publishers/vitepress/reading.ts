import {
  ATTRIBUTE_LIST,
  attributeIds,
  idsByRules,
  inHeadingLines,
  skippingTaken,
  withoutEmojiCodes,
} from '../headings.js'
import type { MarkdownReading } from '../reading.js'

const slug = (text: string, source: string): string =>
  withoutEmojiCodes(text, source)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\0-\x1f]/g, '')
    .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
    .replace(/^-|-$/g, '')
    .replace(/^\d/, '_$&')
    .toLowerCase()

export const reading = (): MarkdownReading => ({
  // An entity goes into an id by its name.
  prepare: (text) => inHeadingLines(text, (line) => line.replace(/&(#?\w+);/g, ',$1,')),
  otherIds: attributeIds,
  headingIds: (headings) =>
    idsByRules(headings, {
      attributes: ATTRIBUTE_LIST,
      slug,
      numbering: skippingTaken,
      reservesExplicit: 'once-seen',
    }),
})
