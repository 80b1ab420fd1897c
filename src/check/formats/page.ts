import type { FlavorName } from '../types.js'
import { extensionOf } from '../workspace/paths.js'

/** `data` holds links that `openDocument` finds. */
export type Syntax = 'html' | 'xml' | 'markdown' | 'data'

const SYNTAXES = new Map<string, Syntax>(
  Object.entries({
    html: '.html .htm .shtml',
    xml: '.xhtml .xht .svg',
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

/** A file to read. It is plain data, so that it can go to a worker. */
export interface Job {
  path: string
  syntax: Syntax
  flavor: FlavorName
  /** The text of the generator's configuration, for Markdown. */
  config: string
}

export interface Comment {
  text: string
  start: number
  end: number
}

/** What a file says of itself. */
interface Traits {
  /** The address of its `<base>`. */
  base?: string | undefined
  /** Where its meta refresh leads. */
  redirect?: string | undefined
  /** A generator adds parts to it, and so ids that its source does not show. */
  hasIncludes?: boolean | undefined
}

/** What the reader of one syntax finds. Links that a comment leaves out are not in it. */
export interface Findings extends Traits {
  links: { href: string; line: number; column: number }[]
  ids: string[]
}

/** All that is kept of a file. Its lists are packed: they are small, quick to send, and hold on to no text. */
export interface Page extends Traits {
  hrefs: string
  /** A line and a column for each link. */
  places: Uint32Array
  ids: string
  /** Why it cannot be read. */
  failure?: string | undefined
}

/** The items must be free of NUL, as parsed HTML and Markdown are. */
export const pack = (items: string[]): string => [...items, ''].join('\0')

export function unpack(packed: string): string[] {
  const items = packed.split('\0')
  items.pop()
  return items
}
