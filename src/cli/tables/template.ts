// A link with {column} in it. A cell can be a value, or part of the path or the prefix, and nothing else.
import { Failure } from '../failure.js'
import { warn } from '../io/terminal.js'
import type { LineFault } from '../lists/batch.js'

/** Where a row's link comes from. */
export interface LinkSource {
  columns: string[]
  /** Takes the row's cells in those columns. */
  linkOf(cells: string[]): string | LineFault
}

const PLACEHOLDER = /\{([^{}]*)\}/
/** Stands for each placeholder while the template is checked. No argument of a command can hold it. */
const CELL = '\0'
const PARTS =
  /^(?<origin>[a-z][\w+.-]*:\/\/[^/?#\\]*)(?<path>[^?#]*)(?<search>[^#]*)(?<prefix>[^?]*)(?<parameters>.*)$/is
const CELL_IN_NAME = /(^\?|&)[^=&]*\0/
const DOT_SEGMENT = /^[^?#]*[/\\](\.|%2e){1,2}([/\\?#]|$)/i

const CLIMBS: LineFault = {
  code: 'INVALID_VALUE',
  message: 'A cell of "." or ".." would lead to another path',
}

/** Leaves nothing that has a meaning in any part of a link. `~` could make a `:~:` directive. */
const escaped = (cell: string): string => encodeURIComponent(cell.toWellFormed()).replaceAll('~', '%7E')

function refuse(reason: string): never {
  throw new Failure(`The template ${reason}`)
}

/** Tells whether a cell goes into the path. */
function checkPlaces(outline: string): boolean {
  if (/[{}]/.test(outline))
    refuse('has a stray brace; write {column}, or %7B and %7D for the braces themselves')
  const {
    origin = '',
    path = '',
    search = '',
    prefix = '',
    parameters = '',
  } = PARTS.exec(outline)?.groups ?? {}
  if (origin.includes(CELL) || !URL.canParse(origin) || !new URL(origin).hostname)
    refuse(
      'must start with a fixed host, as in https://example.com/; for whole links in a column, use --from',
    )
  if (CELL_IN_NAME.test(search) || CELL_IN_NAME.test(parameters))
    refuse("has a column in a parameter's name; a cell can only be a value, as in id={id}")
  if (!outline.includes(CELL)) refuse('names no column, so every row would get the same link; write {column}')
  if (!parameters && prefix.includes(`=${CELL}`))
    warn('The template has no "?" after its "#", so the links have no parameters; write #?name={column}')
  return path.includes(CELL)
}

export function fromTemplate(template: string): LinkSource {
  const pieces = template.trim().split(PLACEHOLDER)
  const fixed = pieces.filter((_, index) => index % 2 === 0)
  const columns = pieces.filter((_, index) => index % 2 === 1)
  if (columns.some((name) => !name.trim())) refuse('has {} without a column; write {column}')
  const fillsPath = checkPlaces(fixed.join(CELL))
  return {
    columns,
    linkOf(cells) {
      const link = fixed.reduce((start, piece, index) => start + escaped(cells[index - 1] ?? '') + piece)
      return fillsPath && DOT_SEGMENT.test(link) ? CLIMBS : link
    },
  }
}

export const fromColumn = (name: string): LinkSource => ({
  columns: [name],
  linkOf: ([cell = '']) =>
    cell.trim() || { code: 'UNSUPPORTED_LINK', message: `The cell in "${name}" is empty` },
})
