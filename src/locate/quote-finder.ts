import { findQuote, type QuoteMatch } from './find-quote.js'
import type { FlatText } from './flatten.js'
import { type Folded, fold } from './fold.js'
import { acrossBlocks } from './passages.js'
import type { TreeNode } from './tree.js'

/** Takes a character's place, and is passed over by every search. */
const WORD_JOINER = '\u2060'
/** Any match with the annotations comes before one without them. */
const WITHOUT_RUBY = 8

/** Ruby stands above its line, so readers leave it out of a quote. Offsets stay as they are. */
function withoutRuby({ text, nodes, starts }: FlatText<TreeNode>): string {
  const known = new Map<TreeNode, boolean>()
  const isRuby = (node: TreeNode | null): boolean => {
    if (!node) return false
    if (!known.has(node)) known.set(node, /^rtc?$/.test(node.localName ?? '') || isRuby(node.parentNode))
    return known.get(node) as boolean
  }
  let result = ''
  for (const [index, { parentNode, nodeValue }] of nodes.entries()) {
    if (!isRuby(parentNode)) continue
    result += text.slice(result.length, starts[index]) + WORD_JOINER.repeat(nodeValue?.length ?? 0)
  }
  return result + text.slice(result.length)
}

/** Finds quotes in a tree's rendered text, across its blocks. The text is folded once, when first needed. */
export function quoteFinder(flat: FlatText<TreeNode>): (quote: string) => QuoteMatch[] {
  let whole: Folded | undefined
  let base: Folded | undefined
  return (quote) => {
    whole ??= fold(acrossBlocks(flat.text))
    const matches = findQuote(whole, quote)
    if (matches.length) return matches
    if (!base) {
      const text = withoutRuby(flat)
      base = text === flat.text ? whole : fold(acrossBlocks(text))
    }
    if (base === whole) return []
    return findQuote(base, quote).map((match) => ({ ...match, distance: match.distance + WITHOUT_RUBY }))
  }
}
