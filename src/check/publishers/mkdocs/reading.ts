import { ATTRIBUTE_LIST, attributeIds, idsByRules, type Numbering, withoutEmojiCodes } from '../headings.js'
import type { MarkdownReading } from '../reading.js'
import { matchesIn } from '../scanned.js'

/** Python-Markdown needs no space after the `#` marks. */
const TIGHT_HEADING = /^#{1,6}([^\s#!].*)/gm
const WITH_FOOTNOTE = /^#{1,6} ([^[\n]+)\[\^/gm
/** What follows an admonition, a tab or a definition is indented prose, as it is in a list's item. */
const OPENS_PROSE = /^([ \t]*)(?:!!! |\?\?\?[ +]|===[ +!](?= ?")|: {3})/gm

export interface MkdocsOptions {
  /** Python-Markdown's two, or that of pymdownx with or without lower case. */
  slugify?: 'ascii' | 'unicode' | 'pymdownx' | 'pymdownx-cased'
  separator?: string
  hasAttributes?: boolean
  hasEmoji?: boolean
}

function slugBy({ slugify = 'ascii', separator = '-' }: MkdocsOptions, text: string): string {
  if (slugify.startsWith('pymdownx')) {
    const kept = text
      .normalize()
      .replace(/<\/?[^<>]*>/g, '')
      .trim()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
    return (slugify === 'pymdownx' ? kept.toLowerCase() : kept).replaceAll(' ', separator)
  }
  const letters = slugify === 'ascii' ? text.normalize('NFKD').replace(/[^\0-~]/g, '') : text
  const kept = letters.replace(/[^\p{L}\p{N}_\s-]/gu, '').trim()
  return kept.toLowerCase().replace(new RegExp(`[${separator.replace(/\W/g, '\\$&')}\\s]+`, 'g'), separator)
}

/** `_1`, and after `_N` comes `_N+1`. Each taken id notes how far the search from it has come. */
const numbering: Numbering = (slug, taken) => {
  const [, stem = slug, digits = '0'] = /^(.*)_(\d{1,9})$/.exec(slug) ?? []
  let count = taken.get(slug) || Number(digits)
  let id = slug
  while (id === '' || taken.has(id)) id = `${stem}_${++count}`
  taken.set(id, 0)
  if (id !== slug) taken.set(slug, count)
  return id
}

export function reading(options: MkdocsOptions): MarkdownReading {
  const { hasAttributes = true, hasEmoji } = options
  const slug = (text: string, source: string) =>
    slugBy(options, (hasEmoji ? withoutEmojiCodes(text, source) : text).replace(/\s+/g, ' '))
  return {
    dialect: { markdownInHtml: true, templates: true },
    prepare: (text) => text.replace(OPENS_PROSE, '$1-   '),
    otherIds: (page) => [
      ...(hasAttributes ? attributeIds(page) : []),
      // Since Python-Markdown 3.6, the mark of a footnote is no part of the id.
      ...matchesIn(page, WITH_FOOTNOTE).map(([, text = '']) => slug(text, text)),
      ...matchesIn(page, TIGHT_HEADING).map(([, text = '']) => slug(text, text)),
    ],
    headingIds: (headings) =>
      idsByRules(headings, {
        attributes: hasAttributes ? ATTRIBUTE_LIST : undefined,
        slug,
        numbering,
        reservesExplicit: 'from-start',
      }),
  }
}
