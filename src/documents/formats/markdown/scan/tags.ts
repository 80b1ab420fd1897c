// CommonMark, "Raw HTML" and "HTML blocks": which text is a tag, and which lines are HTML.
import { endOfMatch } from './characters.js'

const NAME = '[A-Za-z][A-Za-z0-9-]*'
const tagPattern = (space: string, unquoted: string): string => {
  const value = `(?:[^"'=<>\`\\0- ]+|'[^'${unquoted}]*'|"[^"${unquoted}]*")`
  const attribute = `${space}+[A-Za-z_:][\\w:.-]*(?:${space}*=${space}*${value})?`
  return `(?:<${NAME}(?:${attribute}){0,999}${space}*/?>|</${NAME}${space}*>)`
}

export const TAG = new RegExp(tagPattern('[ \\t\\r\\n]', ''), 'y')

const BLOCK_ELEMENTS =
  `address article aside base basefont blockquote body caption center col colgroup dd details
  dialog dir div dl dt fieldset figcaption figure footer form frame frameset h[1-6] head header hr html iframe legend
  li link main menu menuitem nav noframes ol optgroup option p param search section summary table tbody td tfoot th
  thead title tr track ul`.replace(/\s+/g, '|')

export interface HtmlBlockKind {
  opening: RegExp
  /** What its last line holds. Without it, an empty line ends the block. */
  closing: RegExp | undefined
}

export const COMMENT_BLOCK: HtmlBlockKind = { opening: /<!--/y, closing: /-->/g }
const LONE_TAG: HtmlBlockKind = {
  opening: new RegExp(`${tagPattern('[ \\t]', '\\n')}[ \\t\\r]*(?![^\\n])`, 'y'),
  closing: undefined,
}
const KINDS: HtmlBlockKind[] = [
  COMMENT_BLOCK,
  { opening: /<(?:script|pre|style|textarea)(?![^\s>])/iy, closing: /<\/(?:script|pre|style|textarea)>/gi },
  { opening: /<\?/y, closing: /\?>/g },
  { opening: /<![A-Za-z]/y, closing: />/g },
  { opening: /<!\[CDATA\[/y, closing: /\]\]>/g },
  { opening: new RegExp(`</?(?:${BLOCK_ELEMENTS})(?:/>|(?![^\\s>]))`, 'iy'), closing: undefined },
  LONE_TAG,
]

/** The kind of HTML block that starts at an offset, if any does. */
export function htmlBlockAt(text: string, at: number, isInParagraph: boolean): HtmlBlockKind | undefined {
  for (const kind of KINDS)
    if (endOfMatch(kind.opening, text, at) >= 0) return kind === LONE_TAG && isInParagraph ? undefined : kind
  return undefined
}
