// Shortcodes, includes and components are never run. Their text tells whether they could give a page an id.
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import type { Addition } from './site.js'

const WRITTEN_ID = /(?<![\w:-])(?:id=|<a name=)["']([^"'{}<$]+)["']/g
/** An id that is computed, a heading, or other text taken in whole. */
const MAKES_IDS =
  /(?<![\w-])id=(?:\{|["'][^"']*[{$<])|:id=|<Heading|<h[1-6][^>]*\{\.\.\.|^\s*#{1,6} |\.(?:Content|RenderShortcodes)\b|readFile|v-html|set:html|SetInnerHTML|<Content\b|<\w*Markdown|<MDX/m

/** The templates that a template uses. One that is not among the files is `undefined`. */
export type Uses = (text: string, file: Entry) => (Entry | undefined)[]

export const writtenIds = (file: Entry): string[] =>
  Array.from(readSettings(file).matchAll(WRITTEN_ID), ([, id]) => id as string)

/** What a template, with those that it uses, may add to a page. */
export function additionsOfTemplate(first: Entry | undefined, uses: Uses, reason: string): Addition[] {
  const files = new Set([first])
  const ids: string[] = []
  for (const file of files) {
    const text = file && readSettings(file)
    if (!file || text === undefined || MAKES_IDS.test(text)) return [{ ids }, { reason }]
    ids.push(...writtenIds(file))
    for (const used of uses(text, file)) files.add(used)
  }
  return [{ ids }]
}

/** The Markdown that a page includes, or why its ids cannot be known. */
export const included = (file: Entry | undefined): Addition =>
  file?.kind === 'file' ? { markdown: file } : { reason: 'The page includes a file that is not here' }
