import type { Heading } from '../../documents/formats/markdown/outline.js'
import { matchesIn, type Scanned } from './scanned.js'

export interface HeadingId {
  /** Empty for a heading that gets none. */
  id: string
  /** Whether the heading names its id, as `{#id}` does. */
  isExplicit: boolean
}

export const NO_ID: HeadingId = { id: '', isExplicit: false }

/** Gives an id that is not in `taken`, or that the generator takes not to be. It may note counts there. */
export type Numbering = (slug: string, taken: Map<string, number>) => string

export interface HeadingRules {
  /** Matches what ends a heading and is not its text, such as `{#id .class}`. */
  attributes?: RegExp | undefined
  slug(text: string, source: string): string
  numbering: Numbering
  /** From when an explicit id keeps other headings from taking it. */
  reservesExplicit?: 'from-start' | 'once-seen'
}

/** `{#id}`, `{: #id }`, `{.class key=value}`. */
export const ATTRIBUTE_LIST = /\{:?\s*(?:[#.]|[\w-]+=)[^{}]*\}$/
const ID_IN_ATTRIBUTES = /(?:^|[\s{[:*-])(?:#|id=["']?)([^\s"'}]+?)(?=[\s"'}\]]|\*\/|-->)/

/** `-1`, `-2`, whether or not another heading has that id. */
export const counting: Numbering = (slug, taken) => {
  const count = taken.get(slug) ?? 0
  taken.set(slug, count + 1)
  return count === 0 ? slug : `${slug}-${count}`
}

/** `-1`, `-2`, passing over the ids that are taken. */
export const skippingTaken: Numbering = (slug, taken) => {
  let id = slug
  while (taken.has(id)) {
    const count = (taken.get(slug) ?? 0) + 1
    taken.set(slug, count)
    id = `${slug}-${count}`
  }
  taken.set(id, 0)
  return id
}

/** Generators leave a heading that is written as HTML as it is, so it gets no id. */
export function idsByRules(headings: Heading[], rules: HeadingRules): HeadingId[] {
  const parsed = headings.map(({ text, source }) => {
    const attributes = source && rules.attributes?.exec(source)?.[0]
    if (!attributes) return { text, source, explicit: undefined }
    const explicit = ID_IN_ATTRIBUTES.exec(attributes)?.[1]
    return { text: text.replace(/(\{[^{}]*\}|\[#[^[\]]*\])$/, '').trimEnd(), source, explicit }
  })
  const taken = new Map<string, number>()
  if (rules.reservesExplicit === 'from-start')
    for (const { explicit } of parsed) if (explicit) taken.set(explicit, 0)
  return parsed.map(({ text, source, explicit }) => {
    if (source === undefined) return NO_ID
    if (!explicit) return { id: rules.numbering(rules.slug(text, source), taken), isExplicit: false }
    if (rules.reservesExplicit && !taken.has(explicit)) taken.set(explicit, 0)
    return { id: explicit, isExplicit: true }
  })
}

/** A heading's text with a change made everywhere but in its code spans. */
export function outsideCode(text: string, source: string, change: (prose: string) => string): string {
  let result = ''
  let done = 0
  for (const [, , code = ''] of source.matchAll(/(`+) ?([^`]+?) ?\1/g)) {
    const at = text.indexOf(code, done)
    if (at < 0) continue
    result += change(text.slice(done, at)) + code
    done = at + code.length
  }
  return result + change(text.slice(done))
}

/** Without the list of names, any word between colons is taken for an emoji, as in `:smile:`. */
export const withoutEmojiCodes = (text: string, source: string): string =>
  outsideCode(text, source, (prose) => prose.replace(/(?<!\w):(?:[a-z][\w+-]*|[+-]1|100):(?!\w)/g, ''))

/** Smart punctuation turns `--` and `---` into dashes. */
export const withDashes = (text: string, source: string, hyphens = /-{2,}/g): string =>
  outsideCode(text, source, (prose) => prose.replace(hyphens, '–'))

export const inHeadingLines = (markdown: string, change: (line: string) => string): string =>
  markdown.replace(/^ {0,3}#{1,6} .*/gm, change)

/** A picture in a heading becomes a link, so that its description is part of the text. No id keeps the `¡`. */
export const withPictureText = (markdown: string): string =>
  inHeadingLines(markdown, (line) => line.replace(/(?<!\[)!\[/g, '¡['))

/** remark and GitHub put `user-content-` before the id of a footnote. */
export const footnoteAsRemarks = (fragment: string): string => fragment.replace(/^user-content-(?=fn)/, '')

/** `fn:1`, as the `fn-1` that footnotes are read with. */
export const footnoteAsGithubs = (fragment: string): string => fragment.replace(/^(fn|fnref):/, '$1-')

/** `{#id}` may follow a paragraph, a link or a fence too. */
export const attributeIds = (page: Scanned): string[] =>
  Array.from(
    matchesIn(
      page,
      /\{:?[ \t]*(?:\.[\w-]+[ \t]*)*(?:#([^\s{}]+)|id=["']?([^\s{}"']+)["']?)(?:[ \t][^{}\n]*)?\}/g,
    ),
    ([, id, named]) => (id ?? named) as string,
  )
