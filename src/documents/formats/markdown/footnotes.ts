import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it'

const DEFINITION = /\[\^([^\]\s]{1,999})\]:[ \t]*/y
const USE = /\[\^([^\]\s]{1,999})\]/y
const INDENT = 4

/** A document's footnotes, by their labels in lower case. They are numbered in the order of their first use. */
interface Notes {
  defined: Set<string>
  numbers: Map<string, number>
}

function notesOf({ env }: StateBlock | StateInline): Notes {
  env.footnotes ??= { defined: new Set(), numbers: new Map() }
  return env.footnotes as Notes
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return text[at] === '[' ? pattern.exec(text) : null
}

/** `[^label]: text` holds blocks, as a list item does. CommonMark alone would take it for a link's definition. */
function definition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const start = state.bMarks[line] as number
  const shift = state.tShift[line] as number
  const indent = state.sCount[line] as number
  const match = matchAt(DEFINITION, state.src, start + shift)
  if (!match || silent) return !!match

  const label = (match[1] as string).toLowerCase()
  notesOf(state).defined.add(label)
  Object.assign(state.push('footnote_open', 'li', 1), { info: label, map: [line, line + 1] })
  state.blkIndent += INDENT
  state.bMarks[line] = start + shift + match[0].length
  state.tShift[line] = 0
  state.sCount[line] = state.blkIndent
  state.md.block.tokenize(state, line, endLine)
  state.blkIndent -= INDENT
  state.bMarks[line] = start
  state.tShift[line] = shift
  state.sCount[line] = indent
  state.push('footnote_close', 'li', -1)
  return true
}

function use(state: StateInline, silent: boolean): boolean {
  const match = matchAt(USE, state.src, state.pos)
  const label = match?.[1]?.toLowerCase() ?? ''
  if (!match || !notesOf(state).defined.has(label)) return false
  if (!silent) {
    const { numbers } = notesOf(state)
    if (!numbers.has(label)) numbers.set(label, numbers.size + 1)
    Object.assign(state.push('footnote_use', 'sup', 0), { info: label, content: `${numbers.get(label)}` })
  }
  state.pos += match[0].length
  return true
}

/** GitHub's footnotes. Their blocks stay where they are written. */
export function footnotes(parser: MarkdownIt): void {
  parser.block.ruler.before('reference', 'footnote', definition, { alt: ['paragraph', 'reference'] })
  parser.inline.ruler.after('image', 'footnote', use)
}
