import type { FlatText } from './flatten.js'
import type { TreeNode } from './tree.js'

/** Takes a character's place, and is passed over by every search. */
export const UNSEEN = '\u2060'

/** Ruby stands above its line, so readers leave it out of a quote. Offsets stay as they are. */
export function withoutRuby({ text, nodes, starts }: FlatText<TreeNode>): string {
  const known = new Map<TreeNode, boolean>()
  const isRuby = (node: TreeNode | null): boolean => {
    if (!node) return false
    if (!known.has(node)) known.set(node, /^rtc?$/.test(node.localName ?? '') || isRuby(node.parentNode))
    return known.get(node) as boolean
  }
  let result = ''
  for (const [index, { parentNode, nodeValue }] of nodes.entries()) {
    if (!isRuby(parentNode)) continue
    result += text.slice(result.length, starts[index]) + UNSEEN.repeat(nodeValue?.length ?? 0)
  }
  return result + text.slice(result.length)
}
