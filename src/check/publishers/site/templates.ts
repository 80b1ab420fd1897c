// Shortcodes, includes and components are never run. Their text tells whether they could give a page an id.
import { once } from '../../../documents/once.js'
import type { Entry } from '../../workspace/entry.js'
import { readSettings } from '../../workspace/read.js'
import { escapeForPattern } from './addresses.js'
import type { Addition } from './site.js'

const WRITTEN_ID = /(?<![\w:-])(?:id=|<a name=)["']([^"'{}<$]+)["']/g
/** The value of an `id` that is filled in: between quotes, as a template literal, or as another expression. */
const COMPUTED_ID =
  /(?<![\w:-])id=(?:(["'])(?=[^"']*[{$<])((?:\{\{[^{}]*\}\}|\{%[^{}]*%\}|(?!\1).)*)|\{`([^`]*)`\}|\{)/g
const FILLED_IN = /\{\{.*?\}\}|\$?\{[^{}]*\}|<[%?].*?>/
/** A condition or a loop, after which no letter is certain to be written. */
const CONTROL = /\{%|\{\{-?\s*(?:if|with|range)\b|[{}$<]$/
/** A heading, a bound id, other text taken in whole, or a script that reads the fragment. */
const MAKES_ANY_ID =
  /location\.hash|:id=|<Heading|<H[1-6]\b|<h[1-6][^>]*\{\.\.\.|^\s*#{1,6} |\.(?:Content|RenderShortcodes)\b|readFile|<Content\b|<\w*Markdown|<MDX/m

/** Markup that is put in whole, unless its name says that it is a picture or a line of text. */
const INSERTS_MARKUP =
  /(?:v-html=|set:html=|__html:)(?![^\n>]{0,40}?(?:icon|svg|code|desc|title|label|json))/i

/** A file, or the part of a file that declares a component. */
export type Template = Entry | { file: Entry; text: string }

/** The templates that a template uses. One that is not among the files is `undefined`. */
export type Uses = (text: string, file: Entry) => (Template | undefined)[]

export const textOf = (template: Template): string =>
  'text' in template ? template.text : readSettings(template)

export const fileOf = (template: Template): Entry => ('text' in template ? template.file : template)

const idsWrittenIn = (text: string): string[] =>
  Array.from(text.matchAll(WRITTEN_ID), ([, id]) => id as string)

export const writtenIds = (file: Entry): string[] => idsWrittenIn(readSettings(file))

/** An id that is filled in still has the letters that are written around the gaps, as `tab-{{ name }}` has. */
function shapeOf([, , quoted, literal]: RegExpExecArray): RegExp {
  const written = quoted ?? literal ?? ''
  const pieces = written.split(FILLED_IN)
  if (pieces.length < 2 || CONTROL.test(written.replace(/\}+$/, '')) || /[{}$<]/.test(pieces.join('')))
    return /^/
  const [start, end] = [pieces[0], pieces.at(-1)].map((piece = '') => escapeForPattern(piece))
  return new RegExp(`^${start}.*${end}$`, 'i')
}

/** What a piece of a template may add to a page. */
export function additionsOfText(text: string, reason: string): Addition[] {
  const ids = idsWrittenIn(text)
  if (MAKES_ANY_ID.test(text) || INSERTS_MARKUP.test(text)) return [{ ids }, { reason }]
  const shapes = Array.from(text.matchAll(COMPUTED_ID), shapeOf)
  return [{ ids }, { reason, affects: (id) => shapes.some((shape) => shape.test(id)) }]
}

/** What a template, with those that it uses, may add to a page. */
export function additionsOfTemplate(first: Template | undefined, uses: Uses, reason: string): Addition[] {
  const templates = new Set([first])
  const additions: Addition[] = []
  for (const template of templates) {
    if (!template) return [...additions, { reason }]
    const text = textOf(template)
    additions.push(...additionsOfText(text, reason))
    for (const used of uses(text, fileOf(template))) templates.add(used)
  }
  return additions
}

/** The Markdown that a page includes, or why its ids cannot be known. */
export const included = (file: Entry | undefined): Addition =>
  file?.kind === 'file' ? { markdown: file } : { reason: 'The page includes a file that is not here' }

/** The ids that a site's own theme spells. Nothing tells on which pages it writes them. */
export function byTheme(files: () => Entry[]): Addition {
  const ids = once(
    () =>
      new Set(
        files()
          .filter(({ name }) => /\.([jt]sx?|vue|astro)$/.test(name))
          .flatMap(writtenIds),
      ),
  )
  return { reason: "The site's theme may write the id", affects: (id) => ids().has(id) }
}
