import { Setting } from './setting.js'

const TOKEN =
  /[ \t]+|\\\r?\n|#.*|(\r?\n|[a-z]{0,2}(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\w+|[+=!<>|]=|[\s\S])/gi
const STRING = /^([ru]?)("""|'''|"|')(.*)\2$/is
const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' }
const CONSTANTS = new Map([
  ['True', true],
  ['False', false],
  ['None', null],
])

interface Statement {
  tokens: string[]
  isIndented: boolean
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = []
  let current: Statement | undefined
  let depth = 0
  for (const { 1: token, index } of text.matchAll(TOKEN)) {
    if (token === undefined) continue
    if (/^\r?\n$/.test(token)) {
      if (depth <= 0) current = undefined
      continue
    }
    if (!current) {
      current = { tokens: [], isIndented: index > 0 && text[index - 1] !== '\n' }
      statements.push(current)
    }
    current.tokens.push(token)
    if (Object.hasOwn(CLOSERS, token)) depth++
    else if (/^[\])}]$/.test(token)) depth--
  }
  return statements
}

/** The runs of tokens between the separators that are outside all brackets. */
function split(tokens: string[], separator: string): string[][] {
  const runs: string[][] = [[]]
  let depth = 0
  for (const token of tokens) {
    if (Object.hasOwn(CLOSERS, token)) depth++
    else if (/^[\])}]$/.test(token)) depth--
    if (depth === 0 && token === separator) runs.push([])
    else runs.at(-1)?.push(token)
  }
  return runs.filter((run) => run.length > 0)
}

function literalOf(tokens: string[], names: Map<string, Setting>): Setting {
  const [first = ''] = tokens
  if (tokens.length > 0 && tokens.every((token) => STRING.test(token)))
    return Setting.of(tokens.map((token) => STRING.exec(token)?.[3]).join(''))
  if (tokens.length === 1) {
    if (CONSTANTS.has(first)) return Setting.of(CONSTANTS.get(first))
    return /^\d+$/.test(first) ? Setting.of(Number(first)) : (names.get(first) ?? Setting.unknown)
  }
  const isOneBracket = CLOSERS[first] === tokens.at(-1) && split(tokens, '+').length === 1
  if (!isOneBracket || tokens.includes('for')) return Setting.unknown
  const runs = split(tokens.slice(1, -1), ',')
  const pairs = runs.map((run) => split(run, ':').map((part) => literalOf(part, names)))
  if (first !== '{' || pairs.some((pair) => pair.length !== 2)) {
    const items = runs.map((run) => literalOf(run, names))
    return new Setting({ items, isOpen: items.some(({ isUnknown }) => isUnknown) })
  }
  return new Setting({ fields: new Map(pairs.map(([key, value]) => [key?.text ?? '', value as Setting])) })
}

/**
 * The names that a Python file sets to literals. A list that is changed later keeps the items that it may have,
 * and any other name that is changed, or set under a condition, is unknown.
 */
export function readPython(text: string): Setting {
  const fields = new Map<string, Setting>()
  let isOpen = false
  for (const { tokens, isIndented } of statementsOf(text)) {
    const [name = '', operator, method] = tokens
    const before = fields.get(name)
    if (name === 'from' && tokens.at(-1) === '*') isOpen = true
    else if (name === 'def' && operator) fields.set(operator, Setting.unknown)
    else if (operator === '=' && !isIndented) fields.set(name, literalOf(tokens.slice(2), fields))
    else if (before?.parts.items && (operator === '+=' || method === 'append' || method === 'extend')) {
      const added = literalOf(operator === '+=' ? tokens.slice(2) : tokens.slice(4, -1), fields)
      const items = [...before.items, ...(method === 'append' ? [added] : added.items)]
      fields.set(name, new Setting({ items, isOpen: before.isOpen || added.isOpen }))
    } else if (operator === '=' || (before && ['+=', '.', '['].includes(operator ?? '')))
      fields.set(name, Setting.unknown)
  }
  return new Setting({ fields, isOpen })
}
