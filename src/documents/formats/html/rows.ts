// MediaWiki sets a list of the class `hlist` in a row, and its style sheet writes the dots between the items.
// Chromium searches such a row without the dots and their spaces, so an item's edge is no word's edge there.
import type { TextDirective } from '../../../fragments/conventions/text.js'
import type { FlatText } from '../../../locate/flatten.js'
import { BLOCK_BREAK, type Span } from '../../../locate/fold.js'
import { elementSpans } from '../../../locate/text-elements.js'
import { lineageOf, type TreeNode } from '../../../locate/tree.js'

const MAX_CONTEXT = 200

const isRow = (element: TreeNode): boolean =>
  /^[uod]l$/.test(element.localName ?? '') &&
  lineageOf(element).some((node) => /(?<!\S)hlist(?!\S)/.test(node.getAttribute?.('class') ?? ''))

/** The lists that are set in a row, outermost first. */
export const rowsOf = (flat: FlatText<TreeNode>): Span[] => elementSpans(flat, isRow)

/** For a passage at its item's edge: a term need not end at a word's edge if the next item's word is its context. */
export function directiveInRow(text: string, { start, end }: Span, rows: Span[]): TextDirective | undefined {
  const row = rows.find((one) => one.start <= start && end <= one.end)
  const passage = text.slice(start, end)
  if (!row || passage.includes(BLOCK_BREAK)) return undefined
  const before = text.slice(Math.max(row.start, start - MAX_CONTEXT), start)
  const after = text.slice(end, Math.min(row.end, end + MAX_CONTEXT))
  const prefix = /(?<!\S)(\S+) *\u2029\s*$/.exec(before)?.[1]
  const suffix = /^ *\u2029\s*(\S+)/.exec(after)?.[1]
  return prefix || suffix ? { prefix, start: passage.replace(/\s+/g, ' '), suffix } : undefined
}
