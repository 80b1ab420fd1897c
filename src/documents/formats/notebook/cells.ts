// The texts of a Jupyter notebook, in nbformat 4 or 3.

/** A cell's source, or one form of an output. The file holds it as a string or as a list of lines. */
export interface Part {
  /** Its JSON Pointer. */
  path: string[]
  text: string
  syntax: 'plain' | 'markdown' | 'html'
}

export interface Cell {
  path: string[]
  id: string | undefined
  source: Part | undefined
  /** Each output, in the forms that it has. */
  outputs: Part[][]
}

type Members = Record<string, unknown>

const SYNTAXES = new Map<string, Part['syntax']>([
  ['text', 'plain'],
  ['text/plain', 'plain'],
  ['traceback', 'plain'],
  ['text/markdown', 'markdown'],
  ['text/html', 'html'],
  ['html', 'html'],
  ['text/latex', 'plain'],
])
const TERMINAL_STYLE = /\x1b\[[\d;]*[a-zA-Z]/g

const membersOf = (value: unknown): Members => Object(value)
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

function textOf(value: unknown, between = ''): string | undefined {
  const lines = [value].flat()
  return lines.every((line) => typeof line === 'string') ? lines.join(between) : undefined
}

function formsOf(members: Members, path: string[]): Part[] {
  return [...SYNTAXES].flatMap(([key, syntax]) => {
    const text = textOf(members[key], key === 'traceback' ? '\n' : '')?.replace(TERMINAL_STYLE, '')
    return text ? { path: [...path, key], text, syntax } : []
  })
}

function cellOf(members: Members, path: string[]): Cell {
  const key = 'input' in members ? 'input' : 'source'
  const text = textOf(members[key])
  const syntax = members.cell_type === 'markdown' ? 'markdown' : 'plain'
  return {
    path,
    id: typeof members.id === 'string' ? members.id : undefined,
    source: text === undefined ? undefined : { path: [...path, key], text, syntax },
    outputs: itemsOf(members.outputs).map((output, index) => {
      const at = [...path, 'outputs', `${index}`]
      return [
        ...formsOf(membersOf(output), at),
        ...formsOf(membersOf(membersOf(output).data), [...at, 'data']),
      ]
    }),
  }
}

/** JSON of any other shape has no cells. */
export function cellsOf(notebook: unknown): Cell[] {
  const cellsIn = (holder: unknown, path: string[]): Cell[] =>
    itemsOf(membersOf(holder).cells).map((cell, index) =>
      cellOf(membersOf(cell), [...path, 'cells', `${index}`]),
    )
  const worksheets = itemsOf(membersOf(notebook).worksheets)
  return [
    ...cellsIn(notebook, []),
    ...worksheets.flatMap((sheet, index) => cellsIn(sheet, ['worksheets', `${index}`])),
  ]
}
