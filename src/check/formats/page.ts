import type { FlavorName } from '../types.js'
import { extensionOf } from '../workspace/paths.js'

/** `data` holds links that `openDocument` finds. */
export type Syntax = 'html' | 'xml' | 'css' | 'markdown' | 'data'

const SYNTAXES = new Map<string, Syntax>(
  Object.entries({
    html: '.html .htm .shtml',
    xml: '.xhtml .xht .svg',
    css: '.css',
    markdown: '.md .mdx .markdown .mdown .mkd',
    data: '.json .yaml .yml .ipynb',
  }).flatMap(([syntax, extensions]) =>
    extensions.split(' ').map((name) => [name, syntax as Syntax] as const),
  ),
)

export const syntaxOf = (name: string): Syntax | undefined => SYNTAXES.get(extensionOf(name))

/** Markup is what a web server sends as it is, and it may declare its encoding. */
export const markupOf = (syntax: Syntax | undefined): 'html' | 'xml' | undefined =>
  syntax === 'html' || syntax === 'xml' ? syntax : undefined

/** Whether a web server sends such a file as it is, so that its links are addresses of a site. */
export const isServed = (syntax: Syntax | undefined): boolean => syntax === 'css' || !!markupOf(syntax)

/** A file to read. It is plain data, so that it can go to a worker. */
export interface Job {
  path: string
  /** Its bytes, or another path that has them, if they are not at `path`. */
  content?: Uint8Array | string
  syntax: Syntax
  flavor: FlavorName
  /** For Markdown, the settings by which its generator reads it, as JSON. */
  config: string
  /** Whether a link of markup to an id of its own page is only counted, if it is sound. */
  countsOwnLinks?: boolean
}

/**
 * How a link is written.
 * - `link`, `image`, `definition`: Markdown's own. `link` also stands for each link of an HTML or data file.
 * - `html`: an attribute of raw HTML in Markdown. `component`: `href` or `to` of a component in MDX.
 * - `css`: `url()` or `@import`.
 * - `template`: a generator's own syntax, whole, as in `{% link a.md %}`. `navigation`: an entry of a configuration.
 * - `unused-definition`: one that no reference uses.
 * - `undefined-reference`: `[text][label]` with no definition. Its `href` is the label.
 */
export const LINK_KINDS = [
  'link',
  'image',
  'definition',
  'html',
  'component',
  'css',
  'template',
  'navigation',
  'unused-definition',
  'undefined-reference',
] as const

export type LinkKind = (typeof LINK_KINDS)[number]

export interface PageComment {
  text: string
  start: number
  end: number
}

/** A link, and where its address starts. */
export interface FoundLink {
  /** By default `link`. */
  kind?: LinkKind
  href: string
  line: number
  column: number
}

/** What a file says of itself. */
interface Traits {
  /** The address of its `<base>`. */
  base?: string | undefined
  /** Where its meta refresh leads. */
  redirect?: string | undefined
  /** The labels that it defines, packed, if it has a reference without a definition. */
  labels?: string | undefined
  /** Whether it is not quite what its name says: a template of data, JSON with comments, or no text at all. */
  isOtherType?: boolean | undefined
  /** How many sound links to its own ids are not listed. */
  ownLinks?: number | undefined
}

/** What the reader of one syntax finds. Links that a comment leaves out are not in it. */
export interface Findings extends Traits {
  links: FoundLink[]
  ids: string[]
}

/** All that is kept of a file. Its lists are packed: they are small, quick to send, and hold on to no text. */
export interface Page extends Traits {
  hrefs: string
  /** A digit for each link: the index of its kind. Empty if all are of the first. */
  kinds: string
  /** A line and a column for each link. */
  places: Uint32Array
  ids: string
  /** Why it cannot be read. */
  failure?: string | undefined
}

/** A slice of a string keeps all of that string alive. This is the same text on its own. */
export const detached = (slice: string): string => ` ${slice}`.slice(1)

/** The items must be free of NUL, as parsed HTML and Markdown are. */
export const pack = (items: string[]): string => items.concat('').join('\0')

export function unpack(packed: string): string[] {
  const items = packed.split('\0')
  items.pop()
  return items
}

export function isPacked(item: string, packed: string): boolean {
  const ended = `${item}\0`
  for (let at = packed.indexOf(ended); at >= 0; at = packed.indexOf(ended, at + ended.length))
    if (at === 0 || packed[at - 1] === '\0') return !item.includes('\0')
  return false
}

export const kindAt = ({ kinds }: Page, index: number): LinkKind =>
  kinds === '' ? 'link' : (LINK_KINDS[Number(kinds[index])] as LinkKind)
