import { blank } from '../../formats/outlines.js'
import {
  ATTRIBUTE_LIST,
  attributeIds,
  idsByRules,
  outsideCode,
  skippingTaken,
  withPictureText,
} from '../headings.js'
import type { MarkdownReading } from '../reading.js'
import { matchesIn } from '../scanned.js'

export const REF =
  /\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?["`]?([^\s"`>%]+|(?<=")[^"\n]+)["`]?\s*\/?[>%]\}\}(#[^\s)"]*)?/
const EVERY_REF = new RegExp(REF, 'g')
const SHOW_CODE = ['highlight', 'code', 'code-toggle', 'mermaid']
const FOOTNOTE = /^\[\^[^\]\n]+\]:/gm
const TERM = /^[^\s:].*(?=\r?\n(?:\r?\n)?: )/gm

export interface HugoOptions {
  isAscii?: boolean
  /** Whether the terms of definition lists get ids. */
  hasTermIds?: boolean
  /** What the typographer puts for `--` and for `---`. */
  dashes?: [string, string]
  /** The site's own shortcodes that show the text between their tags as code. */
  codeShortcodes?: string[]
}

const withInner = (names: string[]): RegExp =>
  new RegExp(
    String.raw`\{\{[<%]\s*(${names.join('|')})\s[^{}]*(?<!/)[>%]\}\}(?:(?!\{\{[<%]\s*\1\s).)*?\{\{[<%]\s*/\s*\1\s*[>%]\}\}`,
    'gs',
  )

export function reading({
  isAscii,
  hasTermIds,
  dashes = ['–', '—'],
  codeShortcodes = [],
}: HugoOptions): MarkdownReading {
  const code = withInner([...SHOW_CODE, ...codeShortcodes])
  const slug = (text: string, source: string): string =>
    outsideCode(text, source, (prose) => prose.replace(/---?/g, ({ length }) => dashes[length - 2] ?? ''))
      .trim()
      .normalize(isAscii ? 'NFD' : 'NFC')
      .replace(/[^\0-~]/gu, (letter) => (isAscii ? '' : letter))
      .replace(/[^\p{L}\p{Nd}_ -]/gu, '')
      .replaceAll(' ', '-')
      .toLowerCase() || 'heading'
  return {
    dialect: { templates: true },
    prepare: (text) => withPictureText(text.includes('{{') ? text.replace(code, blank) : text),
    // Shortcodes are filled in before Markdown is read, so also in code.
    links: ({ text }) =>
      Array.from(text.matchAll(EVERY_REF), ({ 0: href, index }) => ({ href, start: index })),
    otherIds: (page) => [
      ...attributeIds(page),
      // Footnotes are numbered, whatever their labels.
      ...matchesIn(page, FOOTNOTE).flatMap((_, index) => [`fn:${index + 1}`, `fnref:${index + 1}`]),
      // Terms are numbered with the headings, so each may be a repeat.
      ...(hasTermIds ? matchesIn(page, TERM) : [])
        .map(([term]) => slug(term.replace(/\]\([^()]*\)/g, ''), term))
        .flatMap((id) => [id, `${id}-1`]),
    ],
    headingIds: (headings) =>
      idsByRules(headings, {
        attributes: ATTRIBUTE_LIST,
        slug,
        numbering: skippingTaken,
        reservesExplicit: 'once-seen',
      }),
  }
}
